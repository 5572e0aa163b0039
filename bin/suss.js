#!/usr/bin/env node
import { main } from "@suss/cli";

await main();
