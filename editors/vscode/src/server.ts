import { execFile } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";
import { language } from "./language";
import type { System } from "./target";

export const usesCommand = "cfgtool.showUses";

/** Server runs `cfgtool lsp`. Starts and stops happen one after another, so two servers never run at once. */
export class Server {
  private client: LanguageClient | undefined;
  private output: vscode.OutputChannel | undefined;
  private wanted = false;
  private queue = Promise.resolve();

  constructor(
    private readonly extensionPath: string,
    private readonly system: () => System,
  ) {}

  start(): Promise<void> {
    if (this.wanted || !vscode.workspace.isTrusted) {
      return this.queue;
    }
    this.wanted = true;
    return this.enqueue(() => this.launch());
  }

  stop(): Promise<void> {
    this.wanted = false;
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      if (client?.needsStop()) {
        await client.dispose();
      }
    });
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  sendSettings(): Promise<void> {
    return this.enqueue(async () => {
      const settings = { cfgtool: { system: this.system() } };
      await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings });
    });
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error: unknown) => {
      this.output?.appendLine(String(error));
    });
    return this.queue;
  }

  private async launch(): Promise<void> {
    const command = this.binary();
    this.output ??= vscode.window.createOutputChannel("cfgtool");
    try {
      // The client's own report of a wrong path is three notifications that do not name the setting.
      const { stdout } = await promisify(execFile)(command, ["--version"], { timeout: 30_000 });
      this.output.append(`${command}: ${stdout}`);
    } catch (error) {
      void reportBadBinary(command, error);
      return;
    }
    this.client = new LanguageClient(
      "cfgtool",
      { command, args: ["lsp"] },
      {
        documentSelector: [{ scheme: "file", language }],
        outputChannel: this.output,
        initializationOptions: () => ({ pictures: true, grammar: true, usesCommand, system: this.system() }),
      },
    );
    await this.client.start();
  }

  private binary(): string {
    const setting = vscode.workspace.getConfiguration("cfgtool").get("path", "").trim();
    if (setting === "") {
      return path.join(this.extensionPath, "bin", process.platform === "win32" ? "cfgtool.exe" : "cfgtool");
    }
    if (path.basename(setting) === setting) {
      return setting;
    }
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
    const expanded = setting.replace(/^~(?=[/\\])/, () => os.homedir()).replace("${workspaceFolder}", () => folder);
    return path.resolve(folder, expanded);
  }
}

async function reportBadBinary(command: string, error: unknown): Promise<void> {
  const cause = error instanceof Error ? error.message : String(error);
  const message = `Cannot run ${command} (${cause}). Correct the setting cfgtool.path, or clear it.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "cfgtool.path");
  }
}
