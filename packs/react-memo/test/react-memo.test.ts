import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

test("a request that is put together in useMemo is read", async () => {
  const files = {
    "form.tsx": `import { useCallback, useMemo } from "react";
      export function Form({ id }) {
        const endpoint = useMemo(() => (id ? { method: "PUT", url: "/a/" + id } : { method: "POST", url: "/a" }), [id]);
        const save = useCallback(() => fetch(endpoint.url, { method: endpoint.method }), [endpoint]);
        return <button onClick={save} />;
      }`,
  };
  expect(callsOf(await readFixture({ packs: [pack, fetch], files }))).toEqual(["PUT /a/{id}", "POST /a"]);
});

test("a client is followed through a context, and the provider's state is not", async () => {
  const files = {
    "auth.tsx": `import { createContext, useState } from "react";
      export const AuthContext = createContext({ user: null, authFetch() {} });
      export function AuthProvider({ children }) {
        const [token] = useState();
        const authFetch = (path, options) => fetch("/api" + path, { ...options, headers: { token } });
        return <AuthContext.Provider value={{ user: null, authFetch }}>{children}</AuthContext.Provider>;
      }`,
    "use-auth.ts": `import { useContext } from "react"; import { AuthContext } from "./auth";
      export const useAuth = () => useContext(AuthContext);`,
    "notes.tsx": `import { useAuth } from "./use-auth";
      export function Notes() {
        const { user, authFetch } = useAuth();
        if (!user) return null;
        return <button onClick={() => authFetch("/notes", { method: "POST" })} />;
      }`,
  };
  expect(callsOf(await readFixture({ packs: [pack, fetch], files }))).toEqual(["POST /api/notes"]);
});
