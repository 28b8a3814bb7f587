// The floor: read and parse each YAML file below a folder once, and do nothing else.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';

function visit(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== '.git') visit(path);
    else if (entry.isFile() && /\.ya?ml$/.test(entry.name)) {
      try {
        loadAll(readFileSync(path, 'utf8'));
      } catch {
        // Real repositories hold templates that only look like YAML.
      }
    }
  }
}

visit(process.argv[2]);
