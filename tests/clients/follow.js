// Plays a match against a bot through graphql-ws alone, dropping the connection half-way, and
// prints the events that it heard: node follow.js URL TOKEN
import { createClient } from "graphql-ws";

const [url, token] = process.argv.slice(2);
const client = createClient({
  url,
  connectionParams: { token },
  shouldRetry: () => true,
  retryWait: async () => {},
});

async function ask(query, variables) {
  for await (const { data, errors } of client.iterate({ query, variables })) {
    if (errors) throw new Error(JSON.stringify(errors));
    return Object.values(data)[0];
  }
}

const { match: { id } } = await ask("mutation { createMatch(bots: [EASY]) { match { id } } }");
const query = `subscription($id: ID!, $after: Int) {
  matchChanged(id: $id, after: $after) {
    match { status version prompt table { waitingOn } you { options { type choose { card position } } } }
    events { version type }
  }
}`;
const move = `mutation($id: ID!, $prompt: Int!, $move: MoveInput!) {
  makeMove(match: $id, prompt: $prompt, move: $move) { match { version } }
}`;

const heard = [];
let connections = 0;
client.on("connected", () => connections++);
// The client sends these again when it reconnects.
const variables = { id, after: 0 };
let dropped = false;
for await (const { data: { matchChanged: { match, events } } } of client.iterate({ query, variables })) {
  heard.push(...events);
  variables.after = match.version;
  if (match.status === "FINISHED") break;
  if (!match.table.waitingOn.includes(0)) continue;
  if (!dropped) {
    dropped = true;
    client.terminate();
    continue;
  }
  const { type, choose } = match.you.options.find((option) => option.type !== "PLAY");
  const picked = { type, card: choose?.card?.[0], position: choose?.position?.[0] };
  await ask(move, { id, prompt: match.prompt, move: picked });
}
console.log(JSON.stringify({ id, heard, connections }));
await client.dispose();
