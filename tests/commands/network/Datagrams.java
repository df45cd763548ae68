import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.util.*;

/** UDP, names and interfaces. Groups are joined on the loopback interface, and nothing is sent to them. */
public class Datagrams extends Probe {
    static void exchange(InetAddress host) throws Exception {
        InetSocketAddress anyPort = new InetSocketAddress(host, 0);
        try (DatagramChannel first = DatagramChannel.open().bind(anyPort); DatagramChannel second = DatagramChannel.open().bind(anyPort);
             DatagramChannel outsider = DatagramChannel.open().bind(anyPort)) {
            ByteBuffer small = ByteBuffer.allocate(4);
            first.send(bytes("truncated"), second.getLocalAddress());
            show("received", () -> second.receive(small).equals(first.getLocalAddress()) + " " + text(small));
            attempt("too long", () -> first.send(ByteBuffer.allocate(70_000), second.getLocalAddress()));
            second.connect(first.getLocalAddress());
            first.send(bytes(""), second.getLocalAddress());
            show("empty", () -> second.read(small.clear()));
            first.connect(second.getLocalAddress()).write(new ByteBuffer[] {bytes("one "), bytes("packet")});
            show("gathered", () -> readText(second));
            outsider.connect(first.getLocalAddress()).write(bytes("unwanted"));
            show("refused", () -> readText(outsider));
            show("disconnected", () -> second.disconnect().isConnected());
            second.configureBlocking(false);
            show("nothing", () -> second.receive(small));
        }
    }

    static void groups(ProtocolFamily family, String address, InetAddress source) throws Exception {
        NetworkInterface loopback = NetworkInterface.getByInetAddress(LOOPBACK);
        InetAddress group = InetAddress.getByName(address);
        try (DatagramChannel channel = DatagramChannel.open(family)) {
            showOptions(family.name(), channel);
            show("sends by", () -> channel.setOption(StandardSocketOptions.IP_MULTICAST_IF, loopback).getOption(StandardSocketOptions.IP_MULTICAST_IF));
            MembershipKey key = channel.join(group, loopback);
            show("joined", () -> key.block(source).unblock(source));
            key.drop();
            show("joined for a source", () -> channel.join(group, loopback, source));
            attempt("too many groups", () -> {
                byte[] next = group.getAddress();
                for (int i = 0; i < 30; i++) {
                    next[next.length - 1]++;
                    channel.join(InetAddress.getByAddress(next), loopback);
                }
            });
        }
    }

    static void hosts() throws Exception {
        show("localhost", () -> List.of(InetAddress.getAllByName("localhost")));
        show("reverse", () -> InetAddress.getByName("127.0.0.1").getCanonicalHostName());
        NetworkInterface loopback = NetworkInterface.getByInetAddress(LOOPBACK);
        show("interface", () -> List.of(loopback, loopback.getIndex(), loopback.getMTU(), loopback.getInterfaceAddresses()));
        show("flags", () -> List.of(loopback.isUp(), loopback.isLoopback(), loopback.isPointToPoint(), loopback.supportsMulticast(), loopback.isVirtual()));
        show("hardware", loopback::getHardwareAddress);
        show("by name", () -> loopback.equals(NetworkInterface.getByName(loopback.getName())));
        show("by index", () -> loopback.equals(NetworkInterface.getByIndex(loopback.getIndex())));
        show("listed", () -> NetworkInterface.networkInterfaces().anyMatch(loopback::equals));
        show("unknown", () -> NetworkInterface.getByName("no such thing"));
    }

    public static void main(String[] args) throws Exception {
        hosts();
        exchange(LOOPBACK);
        groups(StandardProtocolFamily.INET, "239.1.2.3", LOOPBACK);
        InetAddress loopback6 = InetAddress.getByName("::1");
        if (hasIpv6()) {
            exchange(loopback6);
            groups(StandardProtocolFamily.INET6, "ff11::123", loopback6);
        } else {
            attempt("without IPv6", () -> new ServerSocket(0, 1, loopback6).close());
        }
    }
}
