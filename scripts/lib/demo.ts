import { shellWord } from "../../src/core/mod.ts";
import { teaHome } from "./account.ts";
import { seedDemo } from "./demo_project.ts";
import { botStory, type Step } from "./demo_story.ts";
import { withGitea } from "./gitea.ts";
import { PERMISSIONS } from "./permissions.ts";
import { must, ROOT } from "./shell.ts";

/** What the bot turns to after its story. */
const NEXT: readonly Step[] = [
  { argv: ["pr", "list"] },
  { argv: ["pr", "view", "4", "--unresolved"] },
];

const code = await withGitea(async (server) => {
  const demo = await seedDemo(server);
  const { agent, checkout } = demo;
  // With another home folder, Deno would download the libraries again.
  const { denoDir } = JSON.parse(await must([Deno.execPath(), "info", "--json"], { cwd: ROOT }));
  const env = { ...teaHome(server, [agent.login({ name: "demo" })]), DENO_DIR: denoDir };
  const program = [
    "run",
    "--quiet",
    "--config",
    `${ROOT}/deno.json`,
    ...PERMISSIONS,
    `${ROOT}/main.ts`,
  ];
  const run = async (argv: readonly string[]): Promise<number> => {
    const options = { args: [...program, ...argv], cwd: checkout, env };
    return (await new Deno.Command(Deno.execPath(), options).spawn().status).code;
  };

  if (Deno.args.length) return await run(Deno.args);
  for (const { argv, meanwhile, exits = 0 } of [...botStory(demo), ...NEXT]) {
    console.log(`\n$ ${["tea-axi", ...argv].map(shellWord).join(" ")}`);
    const [exit] = await Promise.all([run(argv), meanwhile?.()]);
    if (exit !== exits) return 1;
  }
  return 0;
});
Deno.exit(code);
