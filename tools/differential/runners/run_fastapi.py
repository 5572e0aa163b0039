"""Runs each project's app.py on FastAPI, and prints its response to each query."""

import asyncio
import json
import sys


async def ask(app, query: str) -> tuple[int, str]:
    messages = []

    async def receive() -> dict:
        return {"type": "http.request", "body": b""}

    async def send(message: dict) -> None:
        messages.append(message)

    await app({"type": "http", "method": "GET", "path": "/run", "query_string": query.encode(), "headers": []}, receive, send)
    return messages[0]["status"], b"".join(message.get("body", b"") for message in messages).decode()


async def main() -> None:
    job = json.load(sys.stdin)
    results = []
    for files in job["projects"]:
        module: dict = {}
        exec(files["app.py"], module)
        results.append([await ask(module["app"], query) for query in job["queries"]])
    json.dump(results, sys.stdout)


asyncio.run(main())
