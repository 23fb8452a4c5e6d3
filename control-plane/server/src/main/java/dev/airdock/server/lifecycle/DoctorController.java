package dev.airdock.server.lifecycle;

import dev.airdock.api.DoctorView;
import dev.airdock.server.access.Actor;
import dev.airdock.server.clusters.SpecBody;
import dev.airdock.server.http.BoundedBodies;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "clusters")
class DoctorController {
    private final Doctor doctor;

    DoctorController(Doctor doctor) {
        this.doctor = doctor;
    }

    /** With no body, it looks at what any cluster on EC2 would need. */
    @PostMapping("/api/v1/doctor")
    @SpecBody
    DoctorView doctor(@AuthenticationPrincipal Actor actor, HttpServletRequest request) {
        return doctor.examine(actor, BoundedBodies.of(request));
    }
}
