import { describe, expect, it } from 'vitest';
import { tempCopy } from '../../../test/support/files.js';
import { lacks } from '../../../test/support/programs.js';
import { prepareInstall } from '../../apps/manage/plan.js';
import { openWorkspace } from '../../workspace/workspace.js';
import { planWithPrompts } from './prompt.js';

async function install(given, answers) {
  const shown = [];
  const read = async (prompt) => {
    shown.push(prompt);
    if (answers.length === 0) throw new Error(`no answer is left for ${prompt}`);
    return answers.shift();
  };
  const terminal = { read, say: (paint, text) => paint === 'red' && shown.push(text), close() {} };
  const form = await prepareInstall(openWorkspace(tempCopy('examples/apps')), { app: 'notes', id: 'wiki' });
  return { values: (await planWithPrompts(form, given, terminal)).instance.values, shown };
}

describe.skipIf(lacks('cue'))('prompts', () => {
  it('ask for every input, and again for each answer that is refused', async () => {
    const { values, shown } = await install({}, ['', 'Public', 'notes', 'yes', '', '1.10', '9', '', '', 'wiki']);
    expect(values).toEqual({ network: 'Public', subdomain: 'wiki', auth: { enabled: true }, title: '1.10' });
    expect(shown.slice(-4)).toEqual([
      'input replicas is 9, but must be an int (>=1 & <=5)',
      'Replicas (replicas) [1]',
      'instances "team-notes" and "wiki" both claim the host name notes.example.com',
      'Subdomain (subdomain)',
    ]);
  });

  it('ask only for what is missing once a value is given', async () => {
    expect((await install({ network: 'Private' }, ['wiki'])).shown).toEqual(['Subdomain (subdomain)']);
  });

  it('leave a wrong flag to the user', async () => {
    await expect(install({ replicas: 9 }, [])).rejects.toThrow('input replicas is 9');
  });
});
