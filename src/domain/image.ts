export type Image = Readonly<{ contentType: 'image/png' | 'image/jpeg'; bytes: Uint8Array }>;

export const dataUrlOf = ({ contentType, bytes }: Image): string =>
  `data:${contentType};base64,${Buffer.from(bytes).toString('base64')}`;
