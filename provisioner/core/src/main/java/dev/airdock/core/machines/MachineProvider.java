package dev.airdock.core.machines;

import dev.airdock.core.sizing.NodePlan;
import dev.airdock.core.spec.Provider;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Makes machines that run an agent. A machine is known by its node's id, and every call is safe to repeat. */
public interface MachineProvider {
    Provider provider();

    /**
     * Checks, before anything is stored, that these nodes could be powered on.
     *
     * @throws NoCapacityException if they could not
     */
    void admit(List<NodePlan> nodes);

    /** The machines of these nodes that exist. */
    Map<UUID, Machine> find(Collection<UUID> nodeIds);

    /** Makes the machine if it does not exist, and starts it if it is off. */
    void powerOn(MachineRequest request);

    /** Shuts the machine down in good order, and keeps its disk. */
    void powerOff(UUID nodeId);

    /** Ends the machine and its disk. */
    void destroy(UUID nodeId);
}
