// Wine 8 cannot give a window's frame, and the capture library lists no window without one.

#include <windows.h>

#define EXTENDED_FRAME_BOUNDS 9

__declspec(dllexport) HRESULT WINAPI DwmGetWindowAttribute(HWND window, DWORD attribute, void *value, DWORD size) {
  if (attribute != EXTENDED_FRAME_BOUNDS || size < sizeof(RECT)) return E_NOTIMPL;
  return GetWindowRect(window, value) ? S_OK : E_HANDLE;
}

// The library imports this too. It is true on every Windows since 8.
__declspec(dllexport) HRESULT WINAPI DwmIsCompositionEnabled(BOOL *isEnabled) {
  *isEnabled = TRUE;
  return S_OK;
}
