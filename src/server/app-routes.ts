import { randomUUID } from 'node:crypto';
import { Hono } from 'hono';
import * as z from 'zod';
import { type InstancePlan, planRemove, prepareInstall, prepareUpdate } from '../apps/manage/plan.js';
import { type DataMap, isMap, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { fail } from '../diagnostics/diagnostic.js';
import type { EditPreview } from './api.js';
import { previewOf } from './app-preview.js';
import { appsView, instanceView } from './apps-view.js';
import type { Session, Snapshot } from './session.js';

const name = z.string().min(1);
const values = z.custom<DataMap>(isMap);
const editSchema = z.discriminatedUnion('action', [
  z.object({
    action: z.literal('install'),
    cluster: name,
    app: name,
    environment: name.optional(),
    id: name.optional(),
    values,
  }),
  z.object({ action: z.literal('update'), cluster: name, id: name, values }),
  z.object({ action: z.literal('remove'), cluster: name, id: name }),
]);
type Edit = z.infer<typeof editSchema>;

export function appRoutes(session: Session): Hono {
  // A preview dies with the files that it was made from, so a write never overwrites an edit that it did not show.
  const previews = new WeakMap<Snapshot, Map<string, InstancePlan>>();
  const current = (): Map<string, InstancePlan> => remember(previews, session.snapshot(), () => new Map());
  return new Hono()
    .get('/', async (c) => c.json(await appsView(session.snapshot())))
    .get('/:cluster/:id', async (c) =>
      c.json(await instanceView(session.snapshot(), c.req.param('cluster'), c.req.param('id'))),
    )
    .post('/preview', async (c) => {
      const edit = await bodyOf(c.req.raw, editSchema);
      const [snapshot, plans, ticket] = [session.snapshot(), current(), randomUUID()];
      const plan = await planEdit(snapshot, edit);
      plans.set(ticket, plan);
      return c.json({ ticket, ...(await previewOf(snapshot, edit, plan)) } satisfies EditPreview);
    })
    .post('/write', async (c) => {
      const { ticket } = await bodyOf(c.req.raw, z.object({ ticket: name }));
      session.settle();
      const plan = current().get(ticket);
      if (!plan)
        fail('ui-stale-preview', 'the files have changed since this preview', {
          hint: 'Nothing was written. Preview it again.',
        });
      plan.write();
      session.invalidate();
      return c.json({ files: Object.keys(plan.files) });
    });
}

async function bodyOf<Body>(request: Request, schema: z.ZodType<Body>): Promise<Body> {
  const { data } = schema.safeParse(await request.json().catch(() => undefined));
  return data ?? fail('ui-bad-request', 'the request is not one that the page sends', { hint: 'Reload the page.' });
}

async function planEdit({ workspace, options: { compatibility } }: Snapshot, edit: Edit): Promise<InstancePlan> {
  if (edit.action === 'remove') return planRemove(workspace, { ...edit, compatibility });
  const form = await (edit.action === 'install'
    ? prepareInstall(workspace, { ...edit, compatibility })
    : prepareUpdate(workspace, { ...edit, compatibility }));
  return form.plan(replacing(form.values, edit.values));
}

/** The form sends all its values, where a plan takes changes: what the form has cleared becomes `null`. */
function replacing(stored: Readonly<DataMap>, given: Readonly<DataMap>): DataMap {
  const cleared = Object.keys(stored).map((key) => [key, null]);
  const kept = Object.entries(given).map(([key, value]) => {
    const before = valueAt(stored, [key]);
    return [key, isMap(value) && isMap(before) ? replacing(before, value) : value];
  });
  return Object.fromEntries([...cleared, ...kept]);
}
