import * as vscode from "vscode";
import { language } from "./language";

/** System has the values of orx's [System] section under which the server reads the game. */
export type System = Record<keyof typeof choices, string>;

const choices = {
  Platform: ["linux", "windows", "mac", "android", "ios", "web"],
  Build: ["release", "debug", "profile"],
} as const;

const command = "cfgtool.chooseTarget";
const stateKey = "system";
const hostPlatforms: Partial<Record<NodeJS.Platform, string>> = { win32: "windows", darwin: "mac" };

/** TargetPicker is the status bar's item for the platform and the build. Each workspace remembers its choice. */
export class TargetPicker implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("cfgtool.target", vscode.StatusBarAlignment.Right, 100);
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  readonly onDidChange = this.changed.event;

  constructor(private readonly state: vscode.Memento) {
    this.item.name = "orx platform and build";
    this.item.tooltip = "The platform and the build whose values hovers show";
    this.item.command = command;
    const refresh = this.refresh.bind(this);
    this.subscriptions = vscode.Disposable.from(
      this.item,
      this.changed,
      vscode.commands.registerCommand(command, () => this.choose()),
      vscode.window.onDidChangeActiveTextEditor(refresh),
      // A change of language opens the document anew.
      vscode.workspace.onDidOpenTextDocument(refresh),
    );
    this.refresh();
  }

  get system(): System {
    const initial = { Platform: hostPlatforms[process.platform] ?? "linux", Build: "release" };
    return this.state.get<System>(stateKey, initial);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private refresh(): void {
    this.item.text = `orx: ${label(this.system)}`;
    if (vscode.window.activeTextEditor?.document.languageId === language) {
      this.item.show();
    } else {
      this.item.hide();
    }
  }

  private async choose(): Promise<void> {
    const systems = choices.Platform.flatMap((Platform) => choices.Build.map((Build) => ({ Platform, Build })));
    const items = systems.map((system) => ({
      system,
      label: label(system),
      description: label(system) === label(this.system) ? "current" : "",
    }));
    const picked = await vscode.window.showQuickPick(items, { placeHolder: "Show values for" });
    if (picked) {
      await this.state.update(stateKey, picked.system);
      this.refresh();
      this.changed.fire();
    }
  }
}

function label(system: System): string {
  return `${system.Platform} ${system.Build}`;
}
