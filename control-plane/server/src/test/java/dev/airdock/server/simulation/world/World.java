package dev.airdock.server.simulation.world;

import dev.airdock.core.spec.Provider;
import dev.airdock.protocol.Service;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** All that is outside the control plane: one cluster's machines, agents and engines, and the people who use them. */
public final class World {
    private static final int GAUNTLET_EVERY = 7;
    private static final int FIRST_ON_EC2_EVERY = 11;

    public final Diary diary = new Diary();
    public final Dice dice;
    public final Ring ring;
    public final Notebook notebook = new Notebook(this);
    public final Rules rules = new Rules(this);
    public final Machines machines;
    public final Mishaps mishaps = new Mishaps(this);

    /** Whether every step of this run meets a crash before it, a repeat, and a crash after it. */
    public final boolean isGauntlet;

    final Elections elections = new Elections(this);
    Switchboard switchboard;

    private Instant outageEnds = Instant.MIN;

    /** Whether Apache's distributions have yet to be installed. */
    public final boolean isFirstOnEc2;

    public World(long seed) {
        dice = new Dice(seed, diary);
        isGauntlet = seed % GAUNTLET_EVERY == 0;
        isFirstOnEc2 = seed % FIRST_ON_EC2_EVERY == 0;
        ring = new Ring(this);
        machines = new Machines(
                this, Fault.favouredBy(seed).needsACloud() || dice.chance(0.4) ? Provider.EC2 : Provider.LOCAL);
    }

    public void connectTo(Switchboard controlPlane) {
        switchboard = controlPlane;
    }

    /** Those that have not ended, oldest first. */
    public List<Host> hosts() {
        return machines.existing();
    }

    /** The control plane has died, and its sockets with it. */
    public void loseControlPlane() {
        outageEnds = dice.inSeconds(2, isGauntlet ? 2 : 40);
        hosts().forEach(host -> host.agent.uplink.drop(false));
    }

    public boolean hasControlPlane() {
        return diary.reached(outageEnds);
    }

    public void tick() {
        diary.tick();
        machines.tick();
        mishaps.tick();
        List<Host> running = hosts().stream().filter(Host::runs).toList();
        running.forEach(host -> host.agent.tick());
        elections.tick();
        ring.tick();
        if (hasControlPlane()) {
            running.forEach(host -> host.agent.uplink.tick());
        }
        rules.check();
    }

    <P extends Program> List<P> up(Service service, Class<P> kind) {
        List<P> up = new ArrayList<>();
        for (Host host : hosts()) {
            P program = host.up(service, kind);
            if (program != null) {
                up.add(program);
            }
        }
        return up;
    }
}
