import { spawn } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { afterAll, beforeAll, expect, test } from "vitest";
import { COMMAND, createCommandDirectory } from "../support/command.ts";

const { orthofit } = createCommandDirectory();
let server;
let address;

beforeAll(async () => {
  server = spawn(process.execPath, [COMMAND, "serve", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [printed] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  address = new URL(String(printed).trim());
});
afterAll(() => server.kill());

test("serves the page on loopback, under a policy that names no other host", async () => {
  const response = await fetch(address);
  expect(address.hostname).toBe("127.0.0.1");
  expect(await response.text()).toMatch(/<!doctype html>/i);
  expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'self';[^*/]*$/);
});

test.each(["/../cli/main.js", "/..%2fcli/main.js", "/%2e%2e/%2e%2e/package.json", "/%", "//cli/main.js"])(
  "has nothing at %s",
  async (path) => {
    const [response] = await once(get({ host: address.hostname, port: address.port, path }), "response");
    response.resume();
    expect(response.statusCode).toBe(404);
  },
);

test.each([
  "GET / HTTP/1.1\r\nRange: bytes=5-1",
  "GET / HTTP/1.1\r\nRange: bytes=-5,x-",
  'GET / HTTP/1.1\r\nIf-Match: "other"',
  "GET /%00 HTTP/1.1",
  "GET http://[ HTTP/1.1",
  "GET * HTTP/1.1",
  `GET /${"a".repeat(5000)} HTTP/1.1`,
  "GET /index.html/x HTTP/1.1",
  "POST / HTTP/1.1",
  "not HTTP",
])("answers malformed request %# and keeps running", async (head) => {
  const socket = connect(address.port, address.hostname);
  socket.write(`${head}\r\nHost: ${address.host}\r\nConnection: close\r\n\r\n`);
  expect(String(Buffer.concat(await socket.toArray()))).toMatch(/^HTTP\/1.1 [24]\d\d /);
  expect((await fetch(address)).status).toBe(200);
});

test("says so when the port is in use", () => {
  expect(orthofit(`serve --port ${address.port}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("in use"),
  });
});
