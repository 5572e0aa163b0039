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

test("each context of a file has its own provider, or else its default", async () => {
  const files = {
    "contexts.tsx": `import { createContext } from "react";
      class Api { get(path) { return fetch("/v1" + path) } }
      export const Old = createContext(new Api()), Theme = createContext(null), Session = createContext(null);
      export function Themed({ children }) { return <Theme.Provider value="dark">{children}</Theme.Provider> }
      export function SignedIn({ children }) {
        return <Session.Provider value={{ request: (path) => fetch("/v2" + path) }}>{children}</Session.Provider>;
      }`,
    "notes.tsx": `import { useContext } from "react"; import { Old, Session } from "./contexts";
      export function A() { const api = useContext(Old); return <a onClick={() => api.get("/a")} /> }
      export function B() { const { request } = useContext(Session); return <a onClick={() => request("/b")} /> }`,
  };
  expect(callsOf(await readFixture({ packs: [pack, fetch], files }))).toEqual(["GET /v1/a", "GET /v2/b"]);
});

test("a component sends to the URL that it is given as a prop, and not to a link", async () => {
  const files = {
    "table.tsx": `import { useEffect } from "react";
      export function Table({ url, backUrl }) { useEffect(() => { fetch(url); }, [url]); return <a href={backUrl} />; }`,
    "notes.tsx": `import { Table } from "./table";
      export const Notes = () => <Table url="/api/notes" backUrl="/home" />;`,
  };
  expect(callsOf(await readFixture({ packs: [pack, fetch], files }))).toEqual(["GET /api/notes"]);
});

test.each([
  ["in its file", "auth/context.ts", "export const useAuth = () => useContext(AuthContext);"],
  ["in a third file", "auth/use-auth.ts", ""],
])("a provider in another file than its context gives its client to a hook %s", async (_, hookFile, hook) => {
  const files = {
    "src/api.ts": "export const send = (path, options) => fetch(`/api${path}`, options);",
    "src/auth/context.ts": `import { createContext, useContext } from "react";
      export const AuthContext = createContext<Auth | null>(null); ${hook}`,
    "src/auth/use-auth.ts": `import { useContext } from "react"; import { AuthContext } from "./context";
      export const useAuth = () => useContext(AuthContext);`,
    "src/auth/AuthProvider.tsx": `import { send } from "../api"; import { AuthContext } from "./context";
      export function AuthProvider({ children }) {
        const value = { user: null, request: (path, options) => send(path, options) };
        return <AuthContext.Provider value={value}>{children}</AuthContext.Provider>;
      }`,
    "src/notes.tsx": `import { useAuth } from "./${hookFile.replace(".ts", "")}";
      export function Notes() { const { request } = useAuth(); return <a onClick={() => request("/notes", { method: "POST" })} /> }`,
  };
  expect(callsOf(await readFixture({ packs: [pack, fetch], files }))).toEqual(["POST /api/notes"]);
});

test("a function that a hook gives is followed into the code that it is handed to", async () => {
  const files = {
    "use-api.ts":
      "export default function useApi() { return { send: (url, options) => fetch(`/api/${url}`, options) } }",
    "notes.ts": `export const loadNotes = async (send) => (await send("notes")).json();`,
    "page.tsx": `import useApi from "./use-api"; import { loadNotes } from "./notes";
      export function Page() { const { send } = useApi(); return <a onClick={() => loadNotes(send)} /> }`,
  };
  expect(callsOf(await readFixture({ packs: [pack, fetch], files }))).toEqual(["GET /api/notes"]);
});

test("a provider of paths supplies no client", () => {
  const provider = (value: string) => `const Page = () => <Stats.Provider value={{ ${value} }} />;`;
  expect(pack.suppliesClient.exec(provider("apiClient, user"))?.[1]).toBe("Stats");
  expect(pack.suppliesClient.test(provider('baseApiPath: "/stats"'))).toBe(false);
});
