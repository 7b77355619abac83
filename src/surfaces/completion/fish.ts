import { completion, type Node, type Option, type Tree } from "./tree.ts";

function quote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}

function flagRule({ name, short, help, takes, values }: Option): string {
  const words = values.join(" ");
  const value = {
    nothing: "",
    text: " -x",
    file: " -rF",
    choice: ` -xa ${quote(words)}`,
    list: ` -xa ${quote(`(__tea_axi_list ${words})`)}`,
  }[takes];
  return `-l ${name}${short ? ` -s ${short}` : ""}${value} -d ${quote(help)}`;
}

function rules({ paths: [path], next, options, files }: Node): string[] {
  return [
    ...next.map(({ word, help }) => `-a ${word} -d ${quote(help)}`),
    ...options.map(flagRule),
    ...files ? ["-F"] : [],
  ].map((rule) => `complete -c tea-axi -n ${quote(`__tea_axi_at ${path}`)} ${rule}`);
}

function branch({ paths }: Node): string {
  return `            case ${paths.map(quote).join(" ")}\n                set here ${
    quote(paths[0])
  }`;
}

function script({ nodes, valued }: Tree): string {
  return `# tea-axi completions for fish.

function __tea_axi_at
    set -l here tea-axi
    set -l last
    for word in (commandline -opc)[2..]
        set -l key "$here $word"
        contains -- "$last" ${valued.join(" ")}; and set key
        set last $word
        switch "$key"
${nodes.slice(1).map(branch).join("\n")}
        end
    end
    test "$here" = "$argv"
end

function __tea_axi_list
    set -l before (commandline -ct | string replace -r -- '^--[a-z]+=' '' | string match -r -- '.*,')
    printf '%s\\n' "$before"$argv
end

complete -c tea-axi -f
${nodes.flatMap(rules).join("\n")}
`;
}

export default completion("fish", "save as ~/.config/fish/completions/tea-axi.fish", script);
