export async function doctor(_: string[]): Promise<number> {
  return 2;
}
