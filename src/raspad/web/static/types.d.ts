// The API's types, by their names in OpenAPI. `scripts/check-pages` makes "#openapi" from the running code.
import type { components, paths } from "#openapi";

export type Schemas = components["schemas"];
export type State = Schemas["StateReply"];
export type Scene = Schemas["SceneReply"];
export type Variant = Schemas["HostedVariantReply"];
export type Power = Schemas["PowerReply"];
export type Overlay = Schemas["OverlayReply"];

export type Method = "get" | "put" | "post" | "patch" | "delete";
export type Route<M extends Method> = { [P in keyof paths]: paths[P][M] extends undefined ? never : P }[keyof paths];

type Json<T> = { content: { "application/json": T } };
type Lines<T> = { content: { "application/jsonl": T } };
type Operation<M extends Method, P extends keyof paths> = NonNullable<paths[P][M]>;

export type Reply<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { responses: { 200: Json<infer T> | Lines<infer T> } | { 201: Json<infer T> } } ? T : null;

export interface Request<M extends Method, P extends keyof paths> {
  /** What stands in the route's braces. */
  path?: Record<string, string>;
  query?: Operation<M, P> extends { parameters: { query?: infer Q } } ? Q : never;
  /** A Blob is sent as it is. */
  body?: Operation<M, P> extends { requestBody?: Json<infer T> } ? T | Blob : never;
  headers?: Record<string, string>;
}

export type Nested<T> = T | Nested<T>[];
