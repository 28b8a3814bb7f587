export function isYamlFile(path: string): boolean {
  return /\.ya?ml$/.test(path);
}
