import type { Scope } from '../../core/runtime/scope.ts'

type Method = (...args: never[]) => unknown

/** Puts `wrapper` around a method of one of dsh's services until `scope` closes. A host without that method is left alone. */
export function wrapMethod<Service extends Partial<Record<Name, Method>>, Name extends string>(
  scope: Scope,
  service: Service | undefined,
  name: Name,
  wrapper: (
    original: NonNullable<Service[Name]>,
    ...args: Parameters<NonNullable<Service[Name]>>
  ) => ReturnType<NonNullable<Service[Name]>>,
): void {
  // Read from the prototype, since dsh's proxy would bind it to our plugin, which may use fewer services.
  const own = service && Object.getOwnPropertyDescriptor(service, name)
  const original: unknown = own?.value ?? (service && (Object.getPrototypeOf(service) as Service)[name])
  if (!service || typeof original !== 'function') return
  function wrapped(this: unknown, ...args: Parameters<NonNullable<Service[Name]>>): unknown {
    const bound = (original as Method).bind(this) as NonNullable<Service[Name]>
    return scope.closed ? bound(...args) : wrapper(bound, ...args)
  }
  Object.defineProperty(service, name, { value: wrapped, configurable: true, writable: true })
  scope.defer(() => (own ? Object.defineProperty(service, name, own) : delete service[name]))
}
