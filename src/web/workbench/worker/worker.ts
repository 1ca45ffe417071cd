// A worker's entry point: runs the calls one after another.
import { toProblem } from "../model/problem.ts";
import { fitServices } from "./fit-services.ts";
import type { Call, Reply, Services } from "./protocol.ts";
import { setProgressListener } from "./table-cache.ts";
import { tableServices } from "./table-services.ts";

const services: Services = { ...tableServices, ...fitServices };

function sendReply(reply: Reply): void {
  postMessage(reply);
}

async function runCall({ id, name, request }: Call): Promise<void> {
  try {
    sendReply({ id, value: await services[name](request as never) });
  } catch (error) {
    sendReply({ id, problem: toProblem(error) });
  }
}

let queue = Promise.resolve();
setProgressListener((fractionRead) => sendReply({ fractionRead }));
addEventListener("message", ({ data }: MessageEvent<Call>) => {
  queue = queue.then(() => runCall(data));
});
