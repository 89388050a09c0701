// A plain file server that holds the site in a subfolder, as a teacher's web space would.

import { createServer } from "node:http";
import sirv from "sirv";

const FOLDER = "/course/downhill";
const files = sirv("dist", { dev: true });

createServer((request, response) => {
  if (!request.url.startsWith(`${FOLDER}/`)) return response.writeHead(404).end();
  request.url = request.url.slice(FOLDER.length);
  files(request, response);
}).listen(Number(process.argv[2]), "127.0.0.1");
