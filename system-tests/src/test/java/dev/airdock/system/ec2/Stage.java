package dev.airdock.system.ec2;

import java.util.function.Function;

/** One step on a call's way to moto. It may answer for itself, or change what {@code next} answers. */
interface Stage {
    Reply answer(Call call, Function<Call, Reply> next);
}
