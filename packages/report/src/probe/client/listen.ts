import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readAll } from 'node:stream/consumers';

/** A server on the loopback address only. */
export async function listen(
  answer: (incoming: IncomingMessage, body: string, response: ServerResponse) => void,
): Promise<{ url: string; close(): void }> {
  const server = createServer(async (incoming, response) => {
    try {
      answer(incoming, await readAll(incoming), response);
    } catch {
      // The client was ended while it was sending, or this is not the client.
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
