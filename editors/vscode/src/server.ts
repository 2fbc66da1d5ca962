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
  /** Whether the last call was to start. The server itself may still be waiting in the queue. */
  private shouldRun = false;
  private queue = Promise.resolve();

  constructor(
    private readonly extensionPath: string,
    private readonly system: () => System,
  ) {}

  start(): Promise<void> {
    if (this.shouldRun || !vscode.workspace.isTrusted) {
      return this.queue;
    }
    this.shouldRun = true;
    return this.enqueue(() => this.launch());
  }

  stop(): Promise<void> {
    this.shouldRun = false;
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
    const command = this.binaryPath();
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

  /** binaryPath returns the program that the setting cfgtool.path names, or else the one in the package. */
  private binaryPath(): string {
    const setting = vscode.workspace.getConfiguration("cfgtool").get("path", "").trim();
    if (setting === "") {
      return path.join(this.extensionPath, "bin", process.platform === "win32" ? "cfgtool.exe" : "cfgtool");
    }
    const isNameOnPath = path.basename(setting) === setting;
    if (isNameOnPath) {
      return setting;
    }
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
    // The replacements are functions, since a $ in a plain one would have a meaning.
    const withHome = setting.replace(/^~(?=[/\\])/, () => os.homedir());
    const expanded = withHome.replace("${workspaceFolder}", () => folder);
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
