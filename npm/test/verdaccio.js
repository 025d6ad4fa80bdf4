// Serves a registry from the folder given, and sends the parent process its port.
import { join } from "node:path";
import { runServer } from "verdaccio";

const [folder] = process.argv.slice(2);
const server = await runServer({
  self_path: folder,
  storage: join(folder, "storage"),
  uplinks: {},
  packages: { "**": { access: "$all", publish: "$all" } },
  max_body_size: "500mb",
  web: { enable: false },
  log: { type: "stdout", format: "pretty", level: "error" },
});
server.listen(0, "127.0.0.1", () => process.send(server.address().port));
process.on("disconnect", () => process.exit());
