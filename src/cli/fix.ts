export async function fix(_: string[]): Promise<number> {
  return 2;
}
