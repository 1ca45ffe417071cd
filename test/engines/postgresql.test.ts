import pg from "pg";
import { afterAll, test } from "vitest";
import { expectOutput, findDatabaseExample, READINGS } from "../support/doc-examples.ts";
import { testEngine } from "../support/engine-suite.ts";
import { startPostgres } from "../support/servers.ts";

const { client, port, stop } = await startPostgres((port) =>
  new pg.Client({ host: "127.0.0.1", port, user: "postgres" }).connect(),
);
const run = async (sql) => (await client.query(sql)).rows;

afterAll(() => client.end().finally(stop));

testEngine("postgresql", run);

test("the example in the manual", async () => {
  await run(READINGS);
  expectOutput(findDatabaseExample('"pg"'), { PGHOST: "127.0.0.1", PGPORT: port, PGUSER: "postgres" });
});
