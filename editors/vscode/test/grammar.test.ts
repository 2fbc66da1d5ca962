import * as assert from "node:assert/strict";
import * as fs from "node:fs/promises";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";

const registry = new textmate.Registry({
  onigLib: fs
    .readFile(require.resolve("vscode-oniguruma/release/onig.wasm"))
    .then((wasm) => oniguruma.loadWASM(wasm))
    .then(() => oniguruma),
  async loadGrammar(scope) {
    const file = scope === "source.orx" ? "syntaxes/orx.tmLanguage.json" : "syntaxes/glsl.tmLanguage.json";
    return textmate.parseRawGrammar(await fs.readFile(file, "utf8"), file);
  },
});

/** scopes returns the innermost scope of each token of a text, by the token's text. */
async function scopes(text: string): Promise<Map<string, string>> {
  const grammar = await registry.loadGrammar("source.orx");
  assert.ok(grammar);
  const found = new Map<string, string>();
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (const token of tokens) {
      found.set(line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1) ?? "");
    }
    state = ruleStack;
  }
  return found;
}

const section = "entity.name.type.section";
const key = "variable.other.property";
const number = "constant.numeric";
const call = "entity.name.function";
const text = "string.unquoted";
const block = "string.quoted.double";
const comment = "comment";

// Each case gives the start of the scope of some of its tokens.
const cases: [name: string, source: string, want: Record<string, string>][] = [
  [
    "headers",
    "[A b@B@C] ; c\n![D]",
    { "A b": section, B: "entity.other.inh", "; c": comment, "!": "keyword", D: section },
  ],
  ["text after a header", "[A] # no", { "# no": "invalid" }],
  ["includes", "@windows?a/b.ini@ ; c", { windows: "support", "a/b.ini": "string", "; c": comment }],
  ["keys", "Idle-> = Run\nCollide:Wall += x", { Idle: key, "->": "keyword", Wall: key, "+=": "keyword", Run: text }],
  ["a comment with =", "; A = 1", { "; A = 1": comment }],
  ["references", "A = @B.c.d ; e\nF = @.G", { B: section, "c.d": key, "; e": comment, G: key }],
  ["@ in a list", "A = @B # @C", { "@B": text, "@C": text }],
  ["ranges", "A = (1, -2.5) ~ (0x1F, 1e3)", { "-2.5": number, "0x1F": number, "1e3": number, "~": "keyword" }],
  ["names like numbers", "A = 1up.png # 2 apples # 3", { "1up.png": text, "2 apples": text, "3": number }],
  ["booleans", "A = TRUE # true story", { TRUE: "constant.language", "true story": text }],
  ["translations", "A = $Hello # $$5", { $Hello: "variable.other.constant", $$5: text }],
  ["a continued list", "A = a # ; c\n\n ; d\n b = c\nE = 1", { "; c": comment, "; d": comment, "b = c": text, E: key }],
  ["## ends a list", "A = a ##\nB = 1", { B: key }],
  [
    "blocks",
    'A = "a ; b\n[C] ""d""" ; e\nF = 1',
    { "a ; b": block, "[C]": block, '""': "constant", "; e": comment, F: key },
  ],
  ["two quotes open no block", 'A = ""a\nB = 1', { B: key }],
  ["three do", 'A = """a\nB = 1"', { "B = 1": block }],
  [
    "shaders",
    'Code = "#version 120\nvoid main() { // a ""b""\n gl_FragColor = vec4(1.0); }"\nB = 1',
    { "#version": "keyword", void: "storage", main: call, '// a ""b""': comment, "1.0": number, B: key },
  ],
  ["a quote in a shader's comment", 'Code = "/* a "\nB = 1\nMyCode = "// b"\nC = 2', { B: key, C: key }],
  [
    "% values",
    "A = % > Get B C, >Sum + < &D.E, Vector.GetX (1, 2) ; f",
    { Get: call, Sum: "variable", "+": call, "<": "variable", "&D.E": "variable", "2": number, "; f": comment },
  ],
  ["% in a list", "A = % One 1 # two # %% three", { One: call, two: text, "%% three": text }],
  ["% in a block", 'A = "% If true ""One a, b"", Two"\nB = 1', { If: call, '""One a, b""': block, Two: call, B: key }],
  ["% lines", '% Set A B "c, d", Log x ; e', { Set: call, '"c, d"': block, Log: call, "; e": comment }],
  [
    "keys that run",
    'OnCreate = Set ^ A 1\nOnDelete = "One\n Two ^"\nB = 1',
    { Set: call, "^": "variable", Two: call, B: key },
  ],
  [
    "tracks",
    "0.5 = Object.Delete ^ #\n > Get A B\nT = Hero.Png",
    { "Object.Delete": call, Get: call, "Hero.Png": text },
  ],
];

for (const [name, source, want] of cases) {
  test(name, async () => {
    const found = await scopes(source);
    for (const [token, scope] of Object.entries(want)) {
      assert.ok(found.get(token)?.startsWith(scope), `${token} is not ${scope}: ${JSON.stringify([...found])}`);
    }
  });
}
