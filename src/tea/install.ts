import { AND, fixWith, type Hint, note } from "../core/mod.ts";

/** The first tea that does all that tea-axi asks of it. */
export const FULL_TEA = "0.15";

/** The release that the install line fetches, where no package manager is sure to have one. */
const RELEASE = "0.15.1";
const RELEASES = "https://gitea.com/gitea/tea/releases";

/** How to get a tea that is new enough on this kind of machine. */
export function installTea({ os, arch }: { os: string; arch: string }): Hint[] {
  const byHand = note(`Or put tea ${FULL_TEA} or later first on the PATH, from ${RELEASES}`);
  if (os === "darwin") return [fixWith("brew", ["install", "tea"]), byHand];
  const file = `tea-${RELEASE}-${os}-${arch === "aarch64" ? "arm64" : "amd64"}`;
  const url = `${RELEASES}/download/v${RELEASE}/${file}`;
  if (os === "windows") {
    return [
      fixWith("curl.exe", ["-fsSLo", "tea.exe", `${url}.exe`]),
      note("Then move tea.exe to the first folder of the PATH"),
    ];
  }
  const path = { bare: "~/.local/bin/tea" };
  return [
    fixWith("curl", ["-fsSL", "--create-dirs", "-o", path, url, AND, "chmod", "+x", path]),
    byHand,
  ];
}

export const INSTALL_TEA: readonly Hint[] = installTea(Deno.build);
