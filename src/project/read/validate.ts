import type * as z from 'zod';
import { type Diagnostic, error } from '../../diagnostics/diagnostic.js';
import { type ClusterResource, clusterSchema } from '../schema/cluster.js';
import { type ClusterGroupResource, clusterGroupSchema } from '../schema/group.js';
import { type NodeProfileResource, type NodeResource, nodeProfileSchema, nodeSchema } from '../schema/node.js';
import { type ProjectResource, projectSchema } from '../schema/project.js';
import { type TemplateResource, templateSchema } from '../schema/template.js';
import { schemaFaults } from './issues.js';

/** A document with its defaults filled in, or every way in which it misses its schema. */
export type Validation<Resource> =
  | { readonly success: true; readonly data: Resource; readonly diagnostics: readonly [] }
  | { readonly success: false; readonly data?: undefined; readonly diagnostics: readonly Diagnostic[] };

export type Validator<Resource> = (document: unknown) => Validation<Resource>;

function validatorFor<Resource>(schema: z.ZodType<Resource>): Validator<Resource> {
  return (document) => {
    const parsed = schema.safeParse(document);
    if (parsed.success) return { success: true, data: parsed.data, diagnostics: [] };
    return {
      success: false,
      diagnostics: schemaFaults(schema, document).map(({ code, message, hint }) => error(code, message, { hint })),
    };
  };
}

export const validateProject: Validator<ProjectResource> = validatorFor(projectSchema);
export const validateTemplate: Validator<TemplateResource> = validatorFor(templateSchema);
export const validateCluster: Validator<ClusterResource> = validatorFor(clusterSchema);
export const validateClusterGroup: Validator<ClusterGroupResource> = validatorFor(clusterGroupSchema);
export const validateNode: Validator<NodeResource> = validatorFor(nodeSchema);
export const validateNodeProfile: Validator<NodeProfileResource> = validatorFor(nodeProfileSchema);
