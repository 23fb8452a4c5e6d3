package dev.airdock.system.bench.fleet;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** One simulated agent's TLS WebSocket, kept with the real agent's times. All of it runs on one event loop. */
final class SimulatedLink {
    private static final long HEARTBEAT = Duration.ofSeconds(2).toNanos();
    private static final long SAMPLE = Duration.ofSeconds(15).toNanos();
    private static final long SILENCE = Duration.ofSeconds(10).toNanos();
    private static final long FIRST_PAUSE = Duration.ofMillis(100).toNanos();
    private static final long LONGEST_PAUSE = Duration.ofSeconds(2).toNanos();
    private static final int LONGEST_MESSAGE = 4 << 20;
    private static final String HEARTBEAT_REPLY = "{\"type\":\"HeartbeatReply\"}";

    final SimulatedNode node;

    /** How often a connection that the control plane had answered on has ended. */
    int losses;

    private final Bootstrap dialler;
    private final SslContext tls;
    private boolean on = true;
    private Channel channel;
    private boolean open;
    private boolean answered;
    private long pause = FIRST_PAUSE;
    private long due = System.nanoTime();
    private long sampleDue = due + ThreadLocalRandom.current().nextLong(SAMPLE);
    private long lastHeard;

    SimulatedLink(SimulatedNode node, Bootstrap dialler, SslContext tls) {
        this.node = node;
        this.dialler = dialler;
        this.tls = tls;
    }

    boolean isAnswered() {
        return answered;
    }

    void power(boolean wanted) {
        on = wanted;
        if (!on && channel != null) {
            var unused = channel.close();
        }
    }

    /** Has it dial at some moment of its longest pause, as agents that were started at different times do. */
    void scatter() {
        due = System.nanoTime() + ThreadLocalRandom.current().nextLong(LONGEST_PAUSE);
    }

    /** A call to a closed port costs the control plane nothing, so it is only counted as made. */
    void tick(long now, boolean portIsOpen) {
        if (now - due < 0 || !on) {
            return;
        }
        if (channel == null && portIsOpen) {
            dial(now);
        } else if (channel == null) {
            backOff();
        } else if (now - lastHeard > SILENCE) {
            var unused = channel.close();
        } else if (open) {
            due = now + HEARTBEAT;
            if (now - sampleDue >= 0) {
                sampleDue = Math.max(sampleDue + SAMPLE, now);
                send(List.of(node.sample()));
            }
            send(List.of(node.heartbeat()));
        }
    }

    private void dial(long now) {
        URI url = URI.create(node.enrolment.at("/controlPlanes/0").asString() + "/agent/v1");
        String token = node.enrolment.get("token").asString();
        WebSocketClientProtocolConfig upgrade = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(url)
                .maxFramePayloadLength(LONGEST_MESSAGE)
                .withUTF8Validator(false)
                .customHeaders(new DefaultHttpHeaders()
                        .add("Authorization", "Bearer key-of-" + token)
                        .add("Airdock-Node", node.id)
                        .add("Airdock-Enrolment", token))
                .build();
        lastHeard = now;
        channel = dialler.clone()
                .handler(new ChannelInboundHandlerAdapter() {
                    /** One thread plays a whole fleet, so a call that is never taken must cost it little. */
                    @Override
                    public void channelActive(ChannelHandlerContext context) {
                        // With no peer's name there is no session to resume, so each handshake is a full one.
                        context.pipeline()
                                .addLast(tls.newHandler(context.alloc()), new HttpClientCodec())
                                .addLast(new HttpObjectAggregator(8192), new WebSocketClientProtocolHandler(upgrade))
                                .addLast(new WebSocketFrameAggregator(LONGEST_MESSAGE), new Ear());
                        context.fireChannelActive();
                    }
                })
                // From the node's own address, so that ports do not run short.
                .connect(new InetSocketAddress(url.getHost(), url.getPort()), new InetSocketAddress(node.address, 0))
                .channel();
        var unused = channel.closeFuture().addListener(closed -> lost());
    }

    private void lost() {
        if (answered) {
            losses++;
            pause = FIRST_PAUSE;
        }
        channel = null;
        open = false;
        answered = false;
        backOff();
    }

    private void backOff() {
        due = System.nanoTime() + ThreadLocalRandom.current().nextLong(pause / 2, pause);
        pause = Math.min(2 * pause, LONGEST_PAUSE);
    }

    private void send(List<String> messages) {
        for (String message : messages) {
            if (open) {
                var unused = channel.writeAndFlush(new TextWebSocketFrame(message), channel.voidPromise());
            }
        }
    }

    private final class Ear extends SimpleChannelInboundHandler<TextWebSocketFrame> {
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
                open = true;
                lastHeard = System.nanoTime();
                due = lastHeard;
                send(node.standing());
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, TextWebSocketFrame frame) {
            lastHeard = System.nanoTime();
            answered = true;
            String text = frame.text();
            if (!text.equals(HEARTBEAT_REPLY)) {
                send(node.answer(text));
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            var unused = context.close();
        }
    }
}
