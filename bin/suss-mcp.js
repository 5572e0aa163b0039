#!/usr/bin/env node
import { main } from "@suss/cli";

process.argv.splice(2, 0, "mcp");
await main();
