import * as assert from "node:assert/strict";
import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";
import { test, type TestContext } from "node:test";
import { isForeign, isOrxProject, looksLikeOrx, projectOf } from "../src/project";

const orx = "[Hero]\r\nGraphic = @\r\nPivot = center\r\n";
const other = "[Display]\nScreenWidth = 800\nGraphic = high\n; Pivot = 1\n";

async function tree(t: TestContext, files: Record<string, string>): Promise<string> {
  const root = await fs.mkdtemp(path.join(os.tmpdir(), "cfgtool-"));
  t.after(() => fs.rm(root, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    await fs.mkdir(path.dirname(path.join(root, name)), { recursive: true });
    await fs.writeFile(path.join(root, name), text);
  }
  return root;
}

test("one sign is not enough", () => {
  assert.ok(looksLikeOrx(orx));
  assert.ok(looksLikeOrx("@menu.ini@\n[A]\nChildList += B"));
  assert.ok(!looksLikeOrx(other + other));
});

test("other tools' files are left alone", () => {
  assert.ok(isForeign("/game/Desktop.ini"));
  assert.ok(!isForeign("/game/game.ini"));
});

test("a project has settings or orx config", async (t) => {
  assert.ok(await isOrxProject(await tree(t, { ".cfgtool.ini": "" })));
  assert.ok(await isOrxProject(await tree(t, { "a.ini": other, "data/config/Game.INI": orx })));
  assert.ok(!(await isOrxProject(await tree(t, { "a.ini": other, "node_modules/a/a.ini": orx }))));
  assert.ok(!(await isOrxProject(await tree(t, { "below/a.ini": orx }), 0)));
});

test("checkouts in one folder are separate projects", async (t) => {
  const root = await tree(t, { "game/.git": "", "game/data/a.ini": orx, "site/.git": "", "site/a.ini": other });
  assert.equal(await projectOf(path.join(root, "game/data/a.ini"), root), path.join(root, "game"));
  assert.equal(await projectOf(path.join(root, "notes/a.ini"), root), root);
  assert.ok(await isOrxProject(path.join(root, "game")));
  assert.ok(!(await isOrxProject(path.join(root, "site"))));
  assert.ok(!(await isOrxProject(root)));
});
