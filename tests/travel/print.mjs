// Runs the module and prints what it writes.
import { readFileSync } from "node:fs";

const bytes = [];
const host = { put: (byte) => bytes.push(byte) };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
instance.exports.run();
process.stdout.write(Uint8Array.from(bytes));
