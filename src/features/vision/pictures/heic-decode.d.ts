declare module 'heic-decode' {
  interface Image {
    width: number
    height: number
    decode: () => Promise<{ data: Uint8ClampedArray }>
  }
  const decode: {
    all: (source: { buffer: Uint8Array }) => Promise<[Image, ...Image[]] & { dispose: () => void }>
  }
  export default decode
}
