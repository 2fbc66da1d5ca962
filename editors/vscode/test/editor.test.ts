// Uses the package as a user would. VSIX names it, and SCREENSHOTS may name a folder for a picture of each step.

import * as assert from "node:assert/strict";
import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { Workbench } from "./workbench";

test("the package in VS Code", { timeout: 600_000 }, async (t) => {
  assert.ok(process.env.VSIX, "set VSIX to a package for this machine");
  const home = await fs.mkdtemp(path.join(os.tmpdir(), "cfgtool-"));
  const game = path.join(home, "game");
  await fs.cp("test/game", game, { recursive: true });
  const settings = path.join(game, ".vscode/settings.json");
  await fs.mkdir(path.dirname(settings));
  await fs.writeFile(settings, "{}");
  const vscode = await Workbench.start(home, path.resolve(process.env.VSIX));
  const { page } = vscode;
  t.after(async () => {
    await vscode.close();
    await fs.rm(home, { recursive: true, maxRetries: 5 });
  });

  // Each step goes on from the one before, so the first failure ends the test.
  async function step(name: string, run: () => Promise<void>): Promise<void> {
    t.diagnostic(name);
    try {
      await run();
    } finally {
      if (process.env.SCREENSHOTS) {
        await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
      }
    }
  }

  await step("finding", async () => {
    await vscode.open(game, "data/config/game.ini");
    await vscode.status("orx config").waitFor();
    await vscode.hover(5, 23, "missing-section");
  });

  await step("picture", async () => {
    const hover = await vscode.hover(14, 18, "2 animations, 8 frames, from slime.png");
    const width = await hover.locator("img").evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      return image.naturalWidth;
    });
    assert.ok(width >= 96, `the picture is ${String(width)} wide`);
  });

  await step("fix", async () => {
    await vscode.goTo(5, 23);
    await page.keyboard.press("Control+.");
    await page.locator(".action-widget .focused", { hasText: 'Change to "Coin"' }).waitFor();
    await page.keyboard.press("Enter");
    await vscode.line(/Slime\s#\sCoin/).waitFor();
  });

  await step("completion", async () => {
    await vscode.goTo(28, 10);
    await page.keyboard.type(" co");
    await page.locator(".suggest-widget .focused", { hasText: "coin.png" }).waitFor();
    await page.keyboard.press("Enter");
    await vscode.line(/Texture\s=\scoin\.png/).waitFor();
    await page.locator('[id="status.problems"] [aria-label*="No Problems"]').waitFor();
  });

  await step("shader", async () => {
    const colorOf = (word: string) =>
      page.locator(".view-line span span", { hasText: word }).first().evaluate((span) => getComputedStyle(span).color);
    const colors = await Promise.all(["void", "main", "0.9", "gold"].map(colorOf));
    assert.equal(new Set(colors).size, colors.length, colors.join(" "));
  });

  await step("platform", async () => {
    await vscode.hover(10, 2, "computes to 3");
    await vscode.status(/orx: \w+ release/).click();
    await vscode.choose("windows debug", "windows debug");
    await vscode.status("orx: windows debug").waitFor();
    await vscode.hover(10, 2, "computes to 9");
  });

  await step("signature", async () => {
    await vscode.goTo(11, 33);
    await page.keyboard.press("Control+Shift+Space");
    await page.locator(".parameter-hints-widget .parameter.active", { hasText: "Anim" }).waitFor();
  });

  await step("uses", async () => {
    await page.keyboard.press("Escape");
    await page.locator(".codelens-decoration a:visible", { hasText: "0 heirs, 1 use" }).first().click();
    await page.locator(".reference-zone-widget").waitFor();
    await page.keyboard.press("Control+s");
    await page.locator(".tab.dirty").waitFor({ state: "detached" });
  });

  await step("wrong binary", async () => {
    await fs.writeFile(settings, JSON.stringify({ "cfgtool.path": "tools/cfgtool" }));
    await page.locator(".notification-toast", { hasText: `Cannot run ${path.join(game, "tools/cfgtool")}` }).waitFor();
    await fs.writeFile(settings, "{}");
    await vscode.hover(10, 2, "computes to 9");
  });

  await step("another project", async () => {
    const site = path.join(home, "site");
    await fs.mkdir(site);
    await fs.writeFile(path.join(site, "php.ini"), "[PHP]\nmemory_limit = 128M\n");
    await fs.mkdir(path.join(site, "game/.git"), { recursive: true });
    await fs.writeFile(path.join(site, "game/main.ini"), "[Hero]\nGraphic = @\nPivot = center\n");
    await vscode.open(site, "php.ini");
    // Once the game's file is taken over, the extension has also seen the other one.
    await vscode.pick("Control+p", "main.ini", "main.ini");
    await vscode.status("orx config").waitFor();
    await vscode.pick("Control+p", "php.ini", "php.ini");
    await vscode.status(/^\s*Ini\s*$/).waitFor();
  });
});
