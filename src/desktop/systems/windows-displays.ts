import { library, wideText } from '../koffi.ts'

/** The sizes of MONITORINFOEXW and DISPLAY_DEVICEW, and where their fields begin. */
const MONITOR_INFO = { bytes: 104, device: 40 }
const DISPLAY_DEVICE = { bytes: 840, state: 324, path: 328 }
const EDD_GET_DEVICE_INTERFACE_NAME = 1
const DISPLAY_DEVICE_ACTIVE = 1

/** Such a record begins with its own size. */
function recordOf({ bytes }: { bytes: number }): Buffer {
  const record = Buffer.alloc(bytes)
  record.writeUInt32LE(bytes)
  return record
}

/** The result gives a monitor's device path, which names its model and its socket, if Windows tells it. */
export function devicePaths(): (monitor: number) => string | undefined {
  const user = library('user32.dll')
  const getMonitorInfo = user('int __stdcall GetMonitorInfoW(uintptr_t monitor, void *info)')
  const getDevice = user(
    'int __stdcall EnumDisplayDevicesW(str16 output, uint32_t index, void *device, uint32_t flags)',
  )

  return (monitor) => {
    const [info, device] = [recordOf(MONITOR_INFO), recordOf(DISPLAY_DEVICE)]
    if (!getMonitorInfo(monitor, info)) return undefined
    const output = wideText(info.subarray(MONITOR_INFO.device))
    // An output also lists the monitors that it does not drive at present.
    for (let index = 0; getDevice(output, index, device, EDD_GET_DEVICE_INTERFACE_NAME); index++)
      if (device.readUInt32LE(DISPLAY_DEVICE.state) & DISPLAY_DEVICE_ACTIVE)
        return wideText(device.subarray(DISPLAY_DEVICE.path))
    return undefined
  }
}
