/* NetworkInterface. As on HotSpot, only interfaces with an address are listed, and all lists are in the reverse of the
 * system's order. An alias such as eth0:1 is a child of eth0, which has its addresses too. */
#include <ifaddrs.h>
#include <net/ethernet.h>
#include <net/if.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "vm/execution/interpreter/call.h"
#include "vm/library/natives/network/address.h"

#define INTERFACE_CLASS "java/net/NetworkInterface"
#define BINDING_CLASS "java/net/InterfaceAddress"

/* One address of one interface. */
struct binding {
    char device[IFNAMSIZ], name[IFNAMSIZ]; /* which differ for an alias */
    int32_t index;
    union socket_address address, broadcast; /* the second may have no family */
    int16_t prefix_bits;
};

struct bindings {
    struct binding *first, *end;
};

static void bindings_free(const struct bindings *bindings)
{
    free(bindings->first);
}

#define OWNED_BINDINGS __attribute__((cleanup(bindings_free))) const struct bindings

static int16_t prefix_bits_of(union socket_address mask)
{
    if (mask.any.sa_family == AF_INET)
        return (int16_t)__builtin_popcount(mask.v4.sin_addr.s_addr);
    int bits = 0;
    for (size_t i = 0; i < sizeof mask.v6.sin6_addr; i++)
        bits += __builtin_popcount(mask.v6.sin6_addr.s6_addr[i]);
    return (int16_t)bits;
}

static struct binding binding_of(const struct ifaddrs *entry)
{
    struct binding binding = {.address = address_copy(entry->ifa_addr),
                              .prefix_bits = prefix_bits_of(address_copy(entry->ifa_netmask))};
    snprintf(binding.name, sizeof binding.name, "%s", entry->ifa_name);
    memcpy(binding.device, binding.name, strcspn(binding.name, ":"));
    binding.index = (int32_t)if_nametoindex(binding.device);
    if (binding.address.any.sa_family == AF_INET6) {
        binding.address.v6.sin6_scope_id = (uint32_t)binding.index;
    } else if ((entry->ifa_flags & IFF_BROADCAST) && entry->ifa_broadaddr != NULL) {
        binding.broadcast = address_copy(entry->ifa_broadaddr);
        /* getifaddrs repeats the address if no broadcast address is set, where the kernel gives 0.0.0.0. */
        if (address_has_same_host(&binding.broadcast, &binding.address))
            binding.broadcast.v4.sin_addr.s_addr = INADDR_ANY;
    }
    return binding;
}

/* Gives none, with an exception pending, if it fails. */
static struct bindings bindings_read(struct thread *thread)
{
    bool uses_ipv6 = network_uses_ipv6(thread);
    struct ifaddrs *list = NULL;
    if (!exception_pending(thread))
        network_checked(thread, getifaddrs(&list));
    size_t count = 0;
    for (const struct ifaddrs *entry = list; entry != NULL; entry = entry->ifa_next)
        count++;
    struct binding *first = memory_zeroed(count + 1, sizeof *first), *end = first;
    for (const struct ifaddrs *entry = list; entry != NULL; entry = entry->ifa_next) {
        int family = entry->ifa_addr == NULL ? AF_UNSPEC : entry->ifa_addr->sa_family;
        if (family == AF_INET || (family == AF_INET6 && uses_ipv6))
            *end++ = binding_of(entry);
    }
    freeifaddrs(list);
    return (struct bindings){first, end};
}

static bool belongs_to(const struct binding *binding, const char *name)
{
    return strcmp(binding->name, name) == 0 || strcmp(binding->device, name) == 0;
}

static const struct binding *first_of(struct bindings all, const char *name)
{
    for (const struct binding *binding = all.first; binding < all.end; binding++)
        if (belongs_to(binding, name))
            return binding;
    return NULL;
}

static struct object *new_plain(struct thread *thread, const char *class_name)
{
    struct class *class = class_load_boot(thread, class_name);
    return class == NULL ? NULL : call_constructor(thread, class, "()V", NULL);
}

static struct object *new_array(struct thread *thread, const char *class_name, int32_t length)
{
    struct class *element = class_load_boot(thread, class_name);
    return element == NULL ? NULL : array_new_refs(thread, element, length);
}

static bool set_binding(struct thread *thread, struct handle interface, int32_t position, const struct binding *binding)
{
    HANDLE_SCOPE(thread);
    struct handle made = handle_new(thread, new_plain(thread, BINDING_CLASS));
    if (exception_pending(thread) ||
        !named_put(thread, made, "address", address_new_inet(thread, &binding->address, NULL)))
        return false;
    if (binding->broadcast.any.sa_family == AF_INET &&
        !named_put(thread, made, "broadcast", address_new_inet(thread, &binding->broadcast, NULL)))
        return false;
    NAMED_FIELD(int16_t, handle_get(made), "maskLength") = binding->prefix_bits;
    struct handle address = handle_new(thread, named_get(handle_get(made), "address"));
    if (binding->address.any.sa_family == AF_INET6)
        named_set(thread, named_get(handle_get(address), "holder6"), "scope_ifname", handle_get(interface));
    array_set_ref(thread, named_get(handle_get(interface), "addrs"), position, handle_get(address));
    array_set_ref(thread, named_get(handle_get(interface), "bindings"), position, handle_get(made));
    return true;
}

static bool set_bindings(struct thread *thread, struct handle interface, struct bindings all, const char *name)
{
    int32_t count = 0;
    for (const struct binding *binding = all.first; binding < all.end; binding++)
        count += belongs_to(binding, name);
    if (!named_put(thread, interface, "addrs", address_new_inet_array(thread, (size_t)count)) ||
        !named_put(thread, interface, "bindings", new_array(thread, BINDING_CLASS, count)))
        return false;
    for (const struct binding *binding = all.first; binding < all.end; binding++)
        if (belongs_to(binding, name) && !set_binding(thread, interface, --count, binding))
            return false;
    return true;
}

/* The name of the device, or of the alias of `parent`, that this binding is the first to have. Otherwise NULL. */
static const char *introduced_name(struct bindings all, const struct binding *binding, const char *parent)
{
    if (parent != NULL && (strcmp(binding->device, parent) != 0 || strcmp(binding->name, parent) == 0))
        return NULL;
    const char *name = parent == NULL ? binding->device : binding->name;
    return first_of(all, name) == binding ? name : NULL;
}

static struct object *new_interface(struct thread *thread, struct bindings all, const char *name);

/* The aliases of `parent`, or for NULL the devices. */
static struct object *new_interfaces(struct thread *thread, struct bindings all, const char *parent)
{
    HANDLE_SCOPE(thread);
    int32_t count = 0;
    for (const struct binding *binding = all.first; binding < all.end; binding++)
        count += introduced_name(all, binding, parent) != NULL;
    struct handle array = handle_new(thread, new_array(thread, INTERFACE_CLASS, count));
    for (const struct binding *binding = all.first; binding < all.end && !exception_pending(thread); binding++) {
        const char *name = introduced_name(all, binding, parent);
        if (name != NULL) {
            struct object *interface = new_interface(thread, all, name);
            array_set_ref(thread, handle_get(array), --count, interface);
        }
    }
    return handle_get(array);
}

/* NULL if there is none of that name. */
static struct object *new_interface(struct thread *thread, struct bindings all, const char *name)
{
    HANDLE_SCOPE(thread);
    const struct binding *first = first_of(all, name);
    if (first == NULL)
        return NULL;
    struct handle interface = handle_new(thread, new_plain(thread, INTERFACE_CLASS));
    if (exception_pending(thread) || !named_put(thread, interface, "name", string_new(thread, name)) ||
        !set_bindings(thread, interface, all, name) ||
        !named_put(thread, interface, "childs", new_interfaces(thread, all, name)))
        return NULL;
    named_set(thread, handle_get(interface), "displayName", named_get(handle_get(interface), "name"));
    NAMED_FIELD(int32_t, handle_get(interface), "index") = first->index;
    NAMED_FIELD(uint8_t, handle_get(interface), "virtual") = strcmp(name, first->device) != 0;
    struct handle aliases = handle_new(thread, named_get(handle_get(interface), "childs"));
    for (int32_t i = 0; i < array_length(handle_get(aliases)); i++)
        named_set(thread, array_get_ref(handle_get(aliases), i), "parent", handle_get(interface));
    return handle_get(interface);
}

NATIVE(interfaces_all)
{
    OWNED_BINDINGS all = bindings_read(thread);
    return value_object(all.first == all.end ? NULL : new_interfaces(thread, all, NULL));
}

NATIVE(interface_by_name)
{
    OWNED_TEXT name = string_to_utf8(thread, arg_object(args, 0));
    OWNED_BINDINGS all = bindings_read(thread);
    return value_object(new_interface(thread, all, name));
}

NATIVE(interface_by_index)
{
    OWNED_BINDINGS all = bindings_read(thread);
    for (const struct binding *binding = all.first; binding < all.end; binding++)
        if (binding->index == arg_int(args, 0))
            return value_object(new_interface(thread, all, binding->device));
    return value_object(NULL);
}

static const struct binding *with_address(struct bindings all, const struct object *inet_address)
{
    union socket_address address = address_of_object(inet_address);
    const struct binding *last = NULL;
    for (const struct binding *binding = all.first; binding < all.end; binding++)
        if (address_has_same_host(&binding->address, &address))
            last = binding;
    return last;
}

NATIVE(interface_by_address)
{
    OWNED_BINDINGS all = bindings_read(thread);
    const struct binding *binding = with_address(all, arg_object(args, 0));
    return value_object(binding == NULL ? NULL : new_interface(thread, all, binding->device));
}

NATIVE(interface_has_address)
{
    OWNED_BINDINGS all = bindings_read(thread);
    return value_int(with_address(all, arg_object(args, 0)) != NULL);
}

/* The answer is all zeros, with an exception pending, if it fails. */
static struct ifreq ask(struct thread *thread, const struct object *name, unsigned long question, const char *wording)
{
    struct ifreq request = {0};
    OWNED_TEXT text = string_to_utf8(thread, name);
    snprintf(request.ifr_name, sizeof request.ifr_name, "%s", text);
    int asker = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (asker < 0 || ioctl(asker, question, &request) < 0)
        throw_new(thread, SOCKET_EXCEPTION, "%s (%s failed)", strerror(errno), wording);
    if (asker >= 0)
        close(asker);
    return request;
}

static union value has_flags(struct thread *thread, struct arguments args, int flags)
{
    return value_int((ask(thread, arg_object(args, 0), SIOCGIFFLAGS, "getFlags()").ifr_flags & flags) == flags);
}

NATIVE(interface_is_up)
{
    return has_flags(thread, args, IFF_UP | IFF_RUNNING);
}

NATIVE(interface_is_loopback)
{
    return has_flags(thread, args, IFF_LOOPBACK);
}

NATIVE(interface_is_point_to_point)
{
    return has_flags(thread, args, IFF_POINTOPOINT);
}

NATIVE(interface_has_multicast)
{
    return has_flags(thread, args, IFF_MULTICAST);
}

NATIVE(interface_largest_packet)
{
    return value_int(ask(thread, arg_object(args, 0), SIOCGIFMTU, "ioctl(SIOCGIFMTU)").ifr_mtu);
}

NATIVE(interface_hardware_address)
{
    static const char none[ETH_ALEN];
    struct ifreq answer = ask(thread, arg_object(args, 1), SIOCGIFHWADDR, "ioctl(SIOCGIFHWADDR)");
    const char *address = answer.ifr_hwaddr.sa_data;
    return value_object(memcmp(address, none, ETH_ALEN) == 0 ? NULL : system_new_bytes(thread, address, ETH_ALEN));
}
