package dev.airdock.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ScreenshotAnimations;
import dev.airdock.system.Installation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One person's browser. Closing it fails the test if a script threw, a file was missing or the CSP was broken. */
public final class Visitor implements AutoCloseable {
    public static final String PASSWORD = "plum kettle orbit 42";

    static final Duration PATIENCE = Duration.ofMinutes(2);
    static final int WIDTH = 1280;
    static final int HEIGHT = 800;

    private static final int PHONE_WIDTH = 390;
    private static final Path SCREENSHOTS = Installation.CHECKOUT.resolve("target/screenshots");

    public final BrowserContext context;
    public final Page page;

    /** What the browser has complained of. A test that provokes a complaint removes it. */
    public final List<String> errors = new CopyOnWriteArrayList<>();

    /** A browser logs no more than their status. */
    private final List<String> outages = new CopyOnWriteArrayList<>();

    Visitor(BrowserContext context) {
        this.context = context;
        context.setDefaultTimeout(PATIENCE.toMillis());
        context.onWebError(error -> errors.add(error.error()));
        context.onConsoleMessage(message -> {
            if (message.type().equals("error") && !isRefusal(message)) {
                errors.add(message.text() + " at " + message.location());
            }
        });
        context.onResponse(reply -> {
            if (reply.status() >= 500) {
                outages.add(reply.url() + ": " + body(reply));
            }
        });
        page = context.newPage();
    }

    /** Follows a single-use link, and chooses {@link #PASSWORD} if it asks for one. */
    public void signInBy(String link) {
        page.navigate(link);
        page.locator("input[type=password]").all().forEach(field -> field.fill(PASSWORD));
        page.locator("form button").first().click();
        page.waitForURL(url -> !url.contains("/sign-in"));
    }

    public Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    public Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Follows a link in one of the navigation's menus: Admin, or a cluster's More. */
    public void choose(String menu, String link) {
        page.locator("nav summary", new Page.LocatorOptions().setHasText(menu)).click();
        page.locator("nav .menu[open]").getByText(link).click();
    }

    public Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    /** Checks that the page fits a phone. With -Dairdock.screenshots, also saves it: light, dark and narrow. */
    public void look(String name) {
        page.evaluate("scrollTo({top: 0, behavior: 'instant'})");
        save(name);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        save(name + "-dark");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
        page.setViewportSize(PHONE_WIDTH, HEIGHT);
        // A chart takes its new size with the next frame.
        page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
        save(name + "-phone");
        if ((int) page.evaluate("document.documentElement.scrollWidth") > PHONE_WIDTH) {
            errors.add("The page '" + name + "' is wider than a phone.");
        }
        page.setViewportSize(WIDTH, HEIGHT);
    }

    @Override
    public void close() {
        context.close();
        assertThat(errors)
                .as("What the browser complained of, after the replies %s", outages)
                .isEmpty();
    }

    private static String body(Response reply) {
        try {
            return reply.text();
        } catch (PlaywrightException left) {
            return "the browser has left the page";
        }
    }

    private void save(String name) {
        if (System.getProperty("airdock.screenshots") != null) {
            page.screenshot(new Page.ScreenshotOptions()
                    .setFullPage(true)
                    .setAnimations(ScreenshotAnimations.DISABLED)
                    .setPath(SCREENSHOTS.resolve(name + ".png")));
        }
    }

    /** Browsers and htmx log each reply of 400 to 499, which is how the console refuses. */
    private static boolean isRefusal(ConsoleMessage message) {
        return message.text().matches("(Failed to load resource: .* status of|Response Status Error Code) 4\\d\\d.*")
                && !message.location().matches(".*/(assets/|webjars/(?!htmx)).*");
    }
}
