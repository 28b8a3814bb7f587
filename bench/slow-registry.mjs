// A registry on a free loopback port that takes MILLISECONDS over every answer. It prints its port.
import { createServer } from 'node:http';

const delay = Number(process.argv[2]);
const tags = Array.from({ length: 100 }, (_, index) => `1.${index}.0`);

const server = createServer((_request, response) => setTimeout(() => response.end(JSON.stringify({ tags })), delay));
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
