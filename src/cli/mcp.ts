export async function serveMcp(_: string[]): Promise<number> {
  return 2;
}
