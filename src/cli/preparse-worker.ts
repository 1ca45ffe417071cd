// The entry point of a thread that reads and parses ranges of a file.
import { type MessagePort, workerData } from "node:worker_threads";
import type { Schema } from "../table/schema/schema.ts";
import { Preparser } from "../table/text/preparser.ts";
import type { ReadRequest } from "../table/types.ts";
import { type RangedFile, readRange } from "./file-ranges.ts";

const {
  port,
  file,
  schema,
  request,
}: { port: MessagePort; file: RangedFile; schema: Schema; request: ReadRequest } = workerData;
const preparser = new Preparser(schema, request);
port.on("message", (rangeIndex: number) => {
  const result = preparser.parse(() => readRange(file, rangeIndex));
  port.postMessage(result, { transfer: result?.values.map(({ buffer }) => buffer as ArrayBuffer) });
});
port.postMessage("ready");
