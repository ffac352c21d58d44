import type { Scope } from '../../../core/runtime/scope.ts'
import type { AlertEvent } from '../../../services/alerts/contract.ts'

const NOTE_GAP_S = 0.14
const NOTE_S = 0.5
const CLOSE_AFTER_MS = 1500

/** In hertz: rising for good news, falling for bad, and a repeated note for a call. */
const TUNES: Record<AlertEvent, [number, number]> = {
  done: [659, 988],
  failed: [440, 311],
  'cut-short': [587, 440],
  'needs-you': [880, 880],
  message: [784, 1047],
}

export function chime(scope: Scope, event: AlertEvent): void {
  const audio = new AudioContext()
  const [tone, volume] = [audio.createOscillator(), audio.createGain()]
  for (const [index, hertz] of TUNES[event].entries()) {
    const at = audio.currentTime + index * NOTE_GAP_S
    const length = index === 0 ? NOTE_GAP_S : NOTE_S
    tone.frequency.setValueAtTime(hertz, at)
    volume.gain.setValueAtTime(0.001, at)
    volume.gain.exponentialRampToValueAtTime(0.25, at + 0.015)
    volume.gain.exponentialRampToValueAtTime(0.001, at + length)
  }
  tone.connect(volume).connect(audio.destination)
  tone.start()
  tone.stop(audio.currentTime + NOTE_GAP_S + NOTE_S)
  scope.after(CLOSE_AFTER_MS, () => audio.close())
}
