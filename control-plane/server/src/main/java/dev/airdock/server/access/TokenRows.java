package dev.airdock.server.access;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;

interface TokenRows extends JpaRepository<TokenRow, String> {
    Optional<TokenRow> findByTokenHash(String tokenHash);

    List<TokenRow> findByNameGreaterThanOrderByName(String after, Limit limit);

    /** Returns 0 if the name is taken. */
    @Modifying
    @NativeQuery("insert into api_token values (:name, :role, :hash, :now) on conflict (name) do nothing")
    int insert(String name, String role, String hash, Instant now);

    @Modifying
    @NativeQuery("""
            insert into api_token values (:name, 'ADMIN', :hash, :now)
            on conflict (name) do update set token_hash = :hash""")
    void putAdmin(String name, String hash, Instant now);
}
