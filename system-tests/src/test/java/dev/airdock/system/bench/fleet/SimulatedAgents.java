package dev.airdock.system.bench.fleet;

import dev.airdock.system.ec2.PinnedAuthority;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.handler.codec.string.StringDecoder;
import io.netty.handler.ssl.OpenSslCertificateCompressionConfig;
import io.netty.handler.ssl.OpenSslContextOption;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.util.ResourceLeakDetector;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The agents of all simulated machines, on one thread. The simulated cloud tells them of each machine's power. */
final class SimulatedAgents implements AutoCloseable {
    private static final int TICK_MILLIS = 50;

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final Bootstrap dialler =
            new Bootstrap().group(loop).channel(NioSocketChannel.class).option(ChannelOption.TCP_NODELAY, true);
    private final List<SimulatedLink> links = new ArrayList<>();
    private final Map<UUID, SimulatedLink> byNode = new HashMap<>();
    private final Map<JsonNode, SimulatedNode.Peers> clusters = new HashMap<>();
    private final Channel news;
    private final InetSocketAddress controlPlane;
    private final String release;
    private SslContext tls;
    private boolean portIsOpen;

    SimulatedAgents(int controlPlanePort, String release) {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        this.controlPlane = new InetSocketAddress(InetAddress.getLoopbackAddress(), controlPlanePort);
        this.release = release;
        news = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel cloud) {
                        cloud.pipeline().addLast(new LineBasedFrameDecoder(1 << 16), new StringDecoder(), new Ear());
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel();
        var unused = loop.scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Where the simulated cloud sends its news. */
    int port() {
        return ((InetSocketAddress) news.localAddress()).getPort();
    }

    /** Starts the agents of copied nodes, which are given with their originals. */
    void copy(Map<UUID, UUID> originals) {
        ask(() -> {
            originals.forEach(
                    (id, original) -> add(byNode.get(original).node.copy(id)).scatter());
            return null;
        });
    }

    long answered() {
        return ask(() -> links.stream().filter(SimulatedLink::isAnswered).count());
    }

    long losses() {
        return ask(() -> links.stream().mapToLong(link -> link.losses).sum());
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 10, TimeUnit.SECONDS).syncUninterruptibly();
    }

    private <T> T ask(Callable<T> question) {
        return loop.submit(question).syncUninterruptibly().getNow();
    }

    private void tick() {
        if (!portIsOpen) {
            var unused = dialler.clone()
                    .handler(new StringDecoder())
                    .connect(controlPlane)
                    .addListener((ChannelFutureListener) probe -> {
                        portIsOpen |= probe.isSuccess();
                        probe.channel().close();
                    });
        }
        long now = System.nanoTime();
        links.forEach(link -> link.tick(now, portIsOpen));
    }

    private SimulatedLink add(SimulatedNode node) {
        SimulatedLink link = new SimulatedLink(node, dialler, tls);
        links.add(link);
        byNode.put(node.id, link);
        return link;
    }

    private void boot(UUID id, JsonNode machine) throws SSLException {
        JsonNode enrolment = machine.get("enrolment");
        if (tls == null) {
            // The JDK's own TLS would take the processors that the control plane is measured on.
            tls = SslContextBuilder.forClient()
                    .sslProvider(SslProvider.OPENSSL)
                    .endpointIdentificationAlgorithm(null)
                    // It offers what the JDK of a real agent does.
                    .option(OpenSslContextOption.GROUPS, new String[] {"x25519", "secp256r1"})
                    .option(
                            OpenSslContextOption.CERTIFICATE_COMPRESSION_ALGORITHMS,
                            OpenSslCertificateCompressionConfig.newBuilder().build())
                    .trustManager(new PinnedAuthority(
                            enrolment.get("authorityFingerprint").asString()))
                    .build();
        }
        String address = machine.get("address").asString();
        SimulatedNode.Peers peers =
                clusters.computeIfAbsent(machine.get("cluster"), any -> new SimulatedNode.Peers(new HashMap<>()));
        machine.at("/placement/services")
                .forEach(service -> peers.of(service.asString()).add(address));
        add(new SimulatedNode(id, address, enrolment, machine.get("type"), peers, release))
                .tick(System.nanoTime(), portIsOpen);
    }

    private final class Ear extends SimpleChannelInboundHandler<String> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, String line) throws SSLException {
            JsonNode machine = JsonMapper.shared().readTree(line);
            UUID id = UUID.fromString(machine.get("node").asString());
            if (byNode.containsKey(id)) {
                byNode.get(id).power(machine.get("power").asString().matches("new|ON"));
            } else {
                boot(id, machine);
            }
        }

        /** The cloud is in the control plane's process, so that has ended. */
        @Override
        public void channelInactive(ChannelHandlerContext context) {
            portIsOpen = false;
        }
    }
}
