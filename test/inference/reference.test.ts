import { FIXTURES, testAnalyzeAgainst } from "../support/reference.ts";

testAnalyzeAgainst(`${FIXTURES}/statistics`, "classical");
testAnalyzeAgainst(`${FIXTURES}/inference`);
testAnalyzeAgainst(`${FIXTURES}/numeric`);
