// orthofit serve: the built page, to this computer only.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import serveStatic from "serve-static";
import { InputError } from "../table/error.ts";
import { writeStdout } from "./terminal.ts";

const HOST = "127.0.0.1";
/** From dist/cli, where this code runs. */
const PAGE_DIRECTORY = join(__dirname, "../web");

/** The page may load its own files and send nothing anywhere else. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Listens on the first of `ports` that is free. */
export async function startServer(ports: readonly number[]): Promise<void> {
  if (!existsSync(PAGE_DIRECTORY)) throw new InputError("The page is not built. Run npm run build.");
  // The files are small, so no client needs a range of one.
  const sendFile = serveStatic(PAGE_DIRECTORY, { acceptRanges: false });
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.writeHead(405, { Allow: "GET, HEAD" }).end();
      return;
    }
    try {
      sendFile(request, response, (error) => sendError(response, error?.statusCode ?? 404));
    } catch {
      // serve-static throws on a request target that is not a URL.
      sendError(response, 400);
    }
  });
  for (const port of ports) {
    try {
      await once(server.listen(port, HOST), "listening");
      break;
    } catch (error) {
      if (port !== ports.at(-1)) continue;
      const isInUse = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
      throw new InputError(`Port ${port} is ${isInUse ? "in use" : "not allowed"}. Choose another.`, "port");
    }
  }
  writeStdout(`http://${HOST}:${(server.address() as AddressInfo).port}/\n`);
}

function sendError(response: ServerResponse, status: number): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { "Content-Length": 0 }).end();
}
