// Runs real VS Code for a test: code-server on loopback, with its page in headless Chromium.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as readline from "node:readline";
import { promisify } from "node:util";
import { chromium, type Locator, type Page } from "playwright-core";

const settings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "security.workspace.trust.enabled": false,
  "telemetry.telemetryLevel": "off",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

function findProgram(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? candidates.find(existsSync);
  if (!found) {
    throw new Error(`there is no ${names.join(" or ")} on the PATH; install it, or set ${variable}`);
  }
  return found;
}

export class Workbench {
  private constructor(
    readonly page: Page,
    private readonly address: string,
    readonly close: () => Promise<void>,
  ) {}

  /** start installs a package into a fresh VS Code that keeps all of its files in `home`. */
  static async start(home: string, vsix: string): Promise<Workbench> {
    const codeServer = findProgram("CODE_SERVER", ["code-server"]);
    const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
    const settingsFile = path.join(home, "data/User/settings.json");
    await fs.mkdir(path.dirname(settingsFile), { recursive: true });
    await fs.writeFile(settingsFile, JSON.stringify(settings));
    const pathFlags = Object.entries({ config: "config.yaml", "user-data-dir": "data", "extensions-dir": "extensions" })
      .map(([flag, name]) => `--${flag}=${path.join(home, name)}`);
    const env = {
      ...process.env,
      // conda-forge's code-server runs the first node on the PATH, and needs the one beside it.
      PATH: [path.dirname(codeServer), process.env.PATH].join(path.delimiter),
      // With no gallery, nothing asks a marketplace for updates.
      EXTENSIONS_GALLERY: "{}",
      XDG_DATA_HOME: home,
    };
    await promisify(execFile)(codeServer, [...pathFlags, "--install-extension", vsix], { env });

    const flags = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check"];
    const server = spawn(codeServer, [...pathFlags, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(server, "exit");
    const stopServer = async () => {
      if (server.pid !== undefined && server.exitCode === null) {
        process.kill(-server.pid); // its whole group, with the extension host and cfgtool
      }
      await exited;
    };
    try {
      const address = await addressOf(server.stdout);
      const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
      const browser = await chromium.launch({ executablePath, args });
      const page = await browser.newPage({ viewport: { width: 1000, height: 680 } });
      page.setDefaultTimeout(60_000);
      await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
      return new Workbench(page, address, () => browser.close().finally(stopServer));
    } catch (error) {
      await stopServer();
      throw error;
    }
  }

  async open(folder: string, file: string): Promise<void> {
    await this.page.goto(`${this.address}?${new URLSearchParams({ folder }).toString()}`);
    await this.page.locator(".explorer-item").first().waitFor();
    await this.pick("Control+p", file, path.basename(file));
    await this.page.locator(".view-line").first().waitFor();
  }

  /** pick opens the quick input with a key, types into it, and takes the row that has a text. */
  async pick(key: string, typed: string, row: string): Promise<void> {
    await this.page.keyboard.press(key);
    await this.choose(typed, row);
  }

  async choose(typed: string, row: string): Promise<void> {
    await this.page.locator(".quick-input-box input").pressSequentially(typed);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: row }).first().click();
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.pick("Control+g", `${String(line)}:${String(column)}`, `line ${String(line)}`);
  }

  /** hover shows the hover at a place, anew until it has a text. The server may still be starting. */
  async hover(line: number, column: number, text: string): Promise<Locator> {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: text });
    for (let attempts = 20; ; attempts--) {
      await this.page.keyboard.press("Escape");
      await this.goTo(line, column);
      await this.pick("F1", "Show or Focus Hover", "Show or Focus Hover");
      try {
        await hover.waitFor({ timeout: 3000 });
        return hover;
      } catch (error) {
        if (attempts === 0) {
          throw error;
        }
      }
    }
  }

  line(text: string | RegExp): Locator {
    return this.page.locator(".view-line", { hasText: text });
  }

  status(text: string | RegExp): Locator {
    return this.page.locator(".statusbar-item", { hasText: text });
  }
}

async function addressOf(log: NodeJS.ReadableStream): Promise<string> {
  for await (const line of readline.createInterface({ input: log })) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) {
      log.resume();
      return address;
    }
  }
  throw new Error("code-server ended before it listened");
}
