import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const GRAMMAR = join(__dirname, "../syntaxes/pcl.tmLanguage.json");

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(
    () => ({ createOnigScanner, createOnigString }),
  ),
  loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR)),
});

/** Each token of `source` as its text and its innermost scope. */
async function highlight(source: string): Promise<string[]> {
  const grammar = await registry.loadGrammar("source.pcl");
  assert.ok(grammar);
  let state = INITIAL;
  return source.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(
      ({ startIndex, endIndex, scopes }) =>
        `${line.slice(startIndex, endIndex)} ${String(scopes.at(-1))}`,
    );
  });
}

const CASES: [source: string, ...expected: string[]][] = [
  ['resource logs "a:b:C" {', "resource storage.type", "logs entity.name.section"],
  ["a {\n  options {\n  }\n}", "options storage.type"],
  ["my-größe = 1.5e3 # c", "my-größe variable.other.property", "1.5e3 constant.numeric"],
  ["a = f(b.for, null)", "f support.function", "for variable.other.member", "null constant.language"],
  ["a = {\nfor k in m : k => format }", "for keyword.control", "format variable.other.readwrite"],
  ['a = "\\n$${b}\\q"', "$${ constant.character.escape", "\\q invalid.illegal.escape"],
  ['a = "${{ b = "#" }.b}c"', "# string.quoted.double", 'c string.quoted.double'],
  ['a = "%{if b}c%{endif}"', "if keyword.control", "endif keyword.control"],
  ["a = <<-EOT\n  # ${b}\n  EOT\nc = 1", "  #  string.unquoted.heredoc", "c variable.other.property"],
  ['a = "unclosed\nb = 1', "b variable.other.property"],
  ["/* a\nb */ // c", "b  comment.block", "// c comment.line"],
];

for (const [source, ...expected] of CASES) {
  test(JSON.stringify(source), async () => {
    const tokens = await highlight(source);
    for (const token of expected) {
      assert.ok(tokens.includes(`${token}.pcl`), `${token} is not among:\n${tokens.join("\n")}`);
    }
  });
}

test("nothing is left open after a file with every form of the syntax", async () => {
  const sample = readFileSync(join(__dirname, "../../../testdata/syntax/valid.pp"), "utf8");
  const tokens = await highlight(`${sample};`);
  assert.equal(tokens.at(-1), "; source.pcl");
  assert.ok(!tokens.some((token) => token.includes("invalid")));
});
