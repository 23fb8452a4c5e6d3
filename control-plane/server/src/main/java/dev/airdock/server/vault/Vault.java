package dev.airdock.server.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.crypto.tink.Aead;
import com.google.crypto.tink.subtle.AesGcmJce;
import dev.airdock.protocol.Wire;
import dev.airdock.server.settings.BadSettingException;
import java.security.GeneralSecurityException;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Encrypts records with the installation's key, which is a setting and never in the database. */
@Component
public class Vault {
    private final Aead aead;

    /** The key is random text, which any secret store can make and hold. */
    public Vault(@Value("${airdock.key}") String key) throws GeneralSecurityException {
        this.aead = new AesGcmJce(Hashing.sha256().hashString(key, UTF_8).asBytes());
    }

    /** Seals a value for one row, so that it cannot be opened after being copied to another. */
    public byte[] seal(Object value, Object rowKey) {
        try {
            return aead.encrypt(
                    Wire.write(value).getBytes(UTF_8), rowKey.toString().getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public <T> T open(byte[] sealed, Object rowKey, Class<T> type) {
        try {
            return Wire.read(new String(aead.decrypt(sealed, rowKey.toString().getBytes(UTF_8)), UTF_8), type);
        } catch (GeneralSecurityException e) {
            throw new BadSettingException(
                    "The database was encrypted with another key than the one in airdock.key or airdock.key-file. "
                            + "Put its own key back; no other can open it.",
                    e);
        }
    }
}
