#include "vm/library/boot/needs.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): descriptors are joined from parts
const struct needed_class needs_of_network[] = {
    {"java/net/Inet4Address", .members = MEMBERS("<init>(" STRING "I)V")},
    {"java/net/Inet6Address", .members = MEMBERS("holder6", "<init>(" STRING "[BI)V")},
    {"java/net/Inet6Address$Inet6AddressHolder", .members = MEMBERS("ipaddress", "scope_id", "scope_ifname")},
    {"java/net/InetAddress", .members = MEMBERS("holder")},
    {"java/net/InetAddress", .members = MEMBERS("preferIPv6Address"), UNTIL(17)},
    {"java/net/InetAddress$InetAddressHolder", .members = MEMBERS("address", "family")},
    {"java/net/InterfaceAddress", .members = MEMBERS("<init>()V", "address", "broadcast", "maskLength")},
    {"java/net/NetworkInterface", .members = MEMBERS("<init>()V", "name", "displayName", "index", "addrs", "bindings",
                                                     "childs", "parent", "virtual")},
    {"sun/net/ConnectionResetException", .members = MEMBERS("<init>(" STRING ")V")},
    {0},
};
// NOLINTEND(bugprone-suspicious-missing-comma)
