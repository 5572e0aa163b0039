const api = (file, from, to, expect) => ({ file: `backend/app/${file}`, from, to, expect });
const web = (file, from, to, expect) => ({ file: `frontend/src/${file}`, from, to, expect });
const [SDK, ITEMS, USERS] = ["client/sdk.gen.ts", "api/routes/items.py", "api/routes/users.py"];

export const breaks = [
  web(SDK, "/users/signup", "/users/signup/new", /^error POST .*signup\/new/),
  web(SDK, "/password-recovery/", "/pasword-recovery/", /^error POST .*pasword/),
  web(SDK, ".put<itemsUpdateItem", ".patch<itemsUpdateItem", /^error PATCH .*items/),
  api(USERS, '.patch("/me/password"', '.put("/me/password"', /^(error|breaking) PATCH .*me\/password/),
  api(ITEMS, '@router.delete("/{id}")', "", /^breaking DELETE .*items/),
  api(USERS, /@router.delete\("\/\{user_id\}".*/, "", /^breaking DELETE .*users\/\{/),
  api("models.py", "    access_token: str", "    token: str", /^(error|breaking) .*"access_token"/),
  api(
    "models.py",
    /( {4}is_superuser: bool = False\n)(.*?class UserCreate\(UserBase\):\n)/s,
    "$2$1",
    /^(error|breaking) GET .*me.*"is_superuser"/,
  ),
  api("models.py", /(class ItemCreate.*\n) +pass/, "$1    category: str", /^(error|breaking) .*"category"/),
  api(USERS, "def read_users(session: SessionDep,", "$& team: str,", /^(error|breaking) .*"team"/),
];

export const refactorings = [
  api(ITEMS, "def read_items", "def list_items"),
  api(ITEMS, /^/, "# A comment\n\n\n"),
  api(ITEMS, /\bitem\b(?![_"])/g, "row"),
  api(ITEMS, /status_code=404/g, "404"),
  api(ITEMS, "if not row:", "if row is None:"),
  api("models.py", /(class ItemsPublic.*\n)(.*\n)(.*\n)/, "$1$3$2"),
  api("models.py", /^(.*?)description: str \| None/s, "from typing import Optional\n$1description: Optional[str]"),
  api(
    "models.py",
    /class Message\(SQLModel\):\n.*\n/,
    "class Notice(SQLModel):\n    message: str\n\n\nMessage = Notice\n",
  ),
  web(SDK, "'/api/v1/users/signup'", "'/api/v1/users' + '/signup'"),
  web(
    "routes/_layout/admin.tsx",
    "const { data: user } = await UsersService.readUserMe()",
    "const user = (await UsersService.readUserMe()).data",
  ),
];
