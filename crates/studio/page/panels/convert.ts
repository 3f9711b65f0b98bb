// A game loads PNG and WAV. The browser has decoders for whatever else a user may drop.

const MOST_BYTES = 20e6;
const LONGEST_SIDE = 512;
const [SAMPLE_RATE, MOST_SECONDS] = [44_100, 30];

async function decoded<Decoded>(file: File, what: string, decode: () => Promise<Decoded>): Promise<Decoded> {
  if (file.size > MOST_BYTES) throw new Error(`“${file.name}” is larger than the limit of ${MOST_BYTES / 1e6} MB.`);
  return decode().catch(() => Promise.reject(new Error(`“${file.name}” cannot be read as ${what}. Nothing was changed.`)));
}

/** In the sprite's proportions, so that the game does not stretch it, and standing on the bottom edge. */
export async function asPng(file: File, [width, height]: [number, number]): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await decoded(file, "a picture such as a PNG, JPEG, WebP or SVG", () => image.decode());
  const growth = Math.max(1, LONGEST_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.round(width * growth), Math.round(height * growth));
  const scale = Math.min(canvas.width / image.width, canvas.height / image.height);
  const pen = canvas.getContext("2d");
  // A small picture is likely to be pixel art.
  Object.assign(pen ?? {}, { imageSmoothingEnabled: scale < 3, imageSmoothingQuality: "high" });
  pen?.drawImage(image, (canvas.width - image.width * scale) / 2, canvas.height - image.height * scale, image.width * scale, image.height * scale);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** Mono, with 16 bits a sample. */
export async function asWav(file: File): Promise<Blob> {
  const sound = await decoded(file, "a sound such as a WAV, MP3 or Ogg", async () => new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await file.arrayBuffer()));
  if (sound.duration > MOST_SECONDS) throw new Error(`“${file.name}” is longer than the limit of ${MOST_SECONDS} seconds for a sound effect.`);
  const channels = Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel));
  const mixed = (at: number): number => channels.reduce((sum, channel) => sum + (channel[at] ?? 0), 0) / channels.length;
  const samples = Int16Array.from({ length: sound.length }, (_, at) => Math.max(-1, Math.min(1, mixed(at))) * 0x7fff);
  const [short, long] = [(...values: number[]) => new Uint16Array(values), (...values: number[]) => new Uint32Array(values)];
  const format = [long(16), short(1, 1), long(SAMPLE_RATE, SAMPLE_RATE * 2), short(2, 16)];
  return new Blob(["RIFF", long(36 + samples.byteLength), "WAVEfmt ", ...format, "data", long(samples.byteLength), samples]);
}
