import { ApolloServer } from "@apollo/server";
import { startStandaloneServer } from "@apollo/server/standalone";
import pg from "pg";

// The usual way to take samples over GraphQL, to measure against: Apollo's standalone server, one
// object per sample and one insert per request. It checks no credential and scores nothing.

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await pool.query(`CREATE TABLE windows (
  id bigserial PRIMARY KEY,
  session_id text NOT NULL,
  samples jsonb NOT NULL,
  received_at timestamptz NOT NULL DEFAULT now())`);

const server = new ApolloServer({
  typeDefs: `
    input Sample {
      t: Float!
      ax: Float! ay: Float! az: Float!
      gx: Float! gy: Float! gz: Float!
      mx: Float! my: Float! mz: Float!
    }
    type Query { ok: Boolean }
    type Mutation { storeWindow(sessionId: ID!, samples: [Sample!]!): ID! }`,
  resolvers: {
    Mutation: {
      async storeWindow(_: unknown, { sessionId, samples }: Record<string, unknown>) {
        const { rows } = await pool.query(
          "INSERT INTO windows (session_id, samples) VALUES ($1, $2) RETURNING id",
          [sessionId, JSON.stringify(samples)],
        );
        return rows[0].id;
      },
    },
  },
});
const { url } = await startStandaloneServer(server, { listen: { host: "127.0.0.1", port: 0 } });
console.log(url);
