package dev.airdock.ec2;

import java.util.List;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Volume;
import software.amazon.awssdk.services.ec2.model.VolumeState;

/** One region's volumes. They go with their instances, unless someone has detached one or told it to stay. */
record Volumes(Ec2Client ec2) {
    List<Volume> matching(Filter filter) {
        return Answers.of(
                "ec2:DescribeVolumes",
                () ->
                        ec2
                                .describeVolumesPaginator(
                                        request -> request.filters(filter).maxResults(500))
                                .volumes()
                                .stream()
                                .filter(volume -> volume.state() != VolumeState.DELETED)
                                .toList());
    }

    void delete(String id) {
        Answers.tolerating(
                "ec2:DeleteVolume",
                () -> ec2.deleteVolume(request -> request.volumeId(id)),
                "InvalidVolume.NotFound",
                "VolumeInUse",
                "IncorrectState");
    }
}
