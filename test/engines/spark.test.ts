import hive from "hive-driver";
import { afterAll, test } from "vitest";
import { expectOutput, findDatabaseExample, READINGS } from "../support/doc-examples.ts";
import { testEngine } from "../support/engine-suite.ts";
import { startSpark } from "../support/servers.ts";

const { TCLIService, TCLIService_types: types } = hive.thrift;
const utils = new hive.HiveUtils(types);

async function connect(port) {
  const client = new hive.HiveClient(TCLIService, types);
  const refused = new Promise((_, reject) => client.on("error", reject));
  await client.connect(
    { host: "127.0.0.1", port },
    new hive.connections.TcpConnection(),
    new hive.auth.NoSaslAuthentication(),
  );
  return Promise.race([
    refused,
    client.openSession({ client_protocol: types.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10 }),
  ]);
}

const { client: session, port, stop } = await startSpark(connect);

async function run(sql) {
  const operation = await session.executeStatement(sql);
  await utils.waitUntilReady(operation, false);
  await utils.fetchAll(operation);
  await operation.close();
  return utils.getResult(operation).getValue();
}

/** Odd names get into the view as they are; the queries under test then run with Spark's defaults. */
async function define(sql) {
  await run("SET spark.sql.variable.substitute = false");
  await run(sql.replace("CREATE", "CREATE TEMPORARY"));
  await run("SET spark.sql.variable.substitute = true");
}

afterAll(() => session.close().finally(stop));

testEngine("spark", run, define);

test("the example in the manual", async () => {
  await run(READINGS);
  expectOutput(findDatabaseExample('"hive-driver"'), { SPARK_HOST: "127.0.0.1", SPARK_PORT: port });
});
